import { parse } from 'yaml';
import type { InputError } from '../../base/errors.ts';
import { type Layout, nameKey } from './columns.ts';
import { type RawRow, faultAt, isRecord } from './source.ts';

const YES = ['true', 'yes', 'y', 't', '1', 'x', 'wahr', 'vrai', 'verdadero', 'ja', 'oui'];
const NO = ['false', 'no', 'n', 'f', '0', 'falsch', 'faux', 'falso', 'nein', 'non'];

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** Reads `0.5`, `0,5` and `50%`. `1,000` could be one or a thousand, so it is no number. */
export function numberIn(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string' || /^\s*[1-9]\d{0,2},\d{3}\s*$/.test(value)) return undefined;
  const [, digits, percent] = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)\s*(%?)$/i.exec(value.trim()) ?? [];
  return digits === undefined ? undefined : Number(digits.replace(',', '.')) / (percent ? 100 : 1);
}

function flagIn(value: unknown): boolean | undefined {
  const word = String(value).trim().toLowerCase().replace(/\.0$/, '');
  return YES.includes(word) ? true : NO.includes(word) ? false : undefined;
}

/** A cell may spell a list or a mapping as JSON, or as Python prints it. */
function structureIn(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*(\[\s*(["'{].*)?\]|\{.*\})\s*$/s.test(value)) return value;
  try {
    return parse(value, { logLevel: 'error' });
  } catch {
    return value;
  }
}

/** One row of a user's table. Its cells read the same whatever the format. A blank cell is undefined. */
export class Row<Column extends string> {
  readonly line: number;
  readonly #path: string;
  readonly #raw: RawRow;
  readonly #layout: Layout<string>;

  constructor(path: string, raw: RawRow, layout: Layout<Column>) {
    this.line = raw.line;
    this.#path = path;
    this.#raw = raw;
    this.#layout = layout;
  }

  /** An error that names this row's file and line. */
  fault(cause: string, advice: string): InputError {
    return faultAt(this.#path, this.line, cause, advice);
  }

  has(column: Column): boolean {
    return this.#layout.positions.has(column);
  }

  #cell(column: Column): unknown {
    const value = this.#raw.values[this.#layout.positions.get(column) ?? -1];
    return isBlank(value) ? undefined : value;
  }

  #unfit(column: Column, expected: string): InputError {
    return this.fault(`${column} is ${JSON.stringify(this.#cell(column)).slice(0, 80)}.`, `Write ${expected} there.`);
  }

  /** The cell, with a list or mapping that is spelt as text taken apart. */
  structure(column: Column): unknown {
    return structureIn(this.#cell(column));
  }

  mapping(column: Column, example: string): Record<string, unknown> | undefined {
    const value = this.structure(column);
    if (value === undefined || isRecord(value)) return value;
    throw this.#unfit(column, `a mapping such as ${example}`);
  }

  #textOf(column: Column, value: unknown): string {
    if (typeof value === 'string') return value.replace(/\r\n?/g, '\n').trim();
    if (typeof value === 'boolean') return String(value);
    if (typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
    throw this.#unfit(column, 'text in quotes');
  }

  text(column: Column): string | undefined {
    const value = this.#cell(column);
    return value === undefined ? undefined : this.#textOf(column, value);
  }

  /** Text, a list of passages, or any other data as JSON. */
  passage(column: Column): string | undefined {
    const value = this.#cell(column);
    if (typeof value !== 'object') return this.text(column);
    const parts: unknown[] = Array.isArray(value) ? value : [value];
    return parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join('\n\n') || undefined;
  }

  requiredText(column: Column): string {
    const text = this.text(column);
    if (text === undefined) throw this.fault(`${column} is empty.`, 'Fill it in, or remove the row.');
    return text;
  }

  flag(column: Column): boolean | undefined {
    const text = this.text(column);
    const flag = text === undefined ? undefined : flagIn(text);
    if (text !== undefined && flag === undefined) throw this.#unfit(column, 'true or false');
    return flag;
  }

  wholeNumber(column: Column): number | undefined {
    const value = this.#cell(column);
    if (value === undefined) return undefined;
    const number = numberIn(value);
    if (number === undefined || !Number.isSafeInteger(number) || number < 0)
      throw this.#unfit(column, 'a whole number');
    return number;
  }

  /** One of `options`, each given with its other spellings. */
  choice<Option extends string>(column: Column, options: Record<Option, readonly string[]>): Option | undefined {
    const text = this.text(column);
    if (text === undefined) return undefined;
    const chosen = optionNamed(text, options);
    if (chosen === undefined) throw this.#unfit(column, `one of ${Object.keys(options).join(', ')}`);
    return chosen;
  }

  /** A list's items as they are. In text they are separated by `separator`. */
  items(column: Column, separator: RegExp = /\|/): unknown[] {
    const value = this.structure(column);
    const items = Array.isArray(value) ? value : typeof value === 'string' ? value.split(separator) : [value];
    return items.filter((item) => !isBlank(item));
  }

  /** An empty list is undefined, as CSV cannot tell it from a blank cell. */
  list(column: Column, separator?: RegExp): string[] | undefined {
    const items = this.items(column, separator).map((item) => this.#textOf(column, item));
    return items.length > 0 ? items : undefined;
  }

  /** The filled cells that are under none of the table's own columns, by heading. */
  others(): [heading: string, value: unknown][] {
    const { names, values } = this.#raw;
    return this.#layout.others
      .filter((position) => !isBlank(values[position]))
      .map((position) => [names[position]?.trim() || `column ${position + 1}`, values[position]] as const)
      .map(([heading, value]) => [heading, typeof value === 'string' ? value.trim() : value]);
  }

  otherHeadings(): string[] {
    return this.#layout.others.map((position) => this.#raw.names[position]?.trim() ?? '');
  }
}

export function optionNamed<Option extends string>(
  text: string,
  options: Record<Option, readonly string[]>,
): Option | undefined {
  const key = nameKey(text);
  const names = Object.keys(options) as Option[];
  return names.find((name) => [name, ...options[name]].some((spelling) => nameKey(spelling) === key));
}
