import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { sha256 } from '../../base/digest.ts';
import { InputError } from '../../base/errors.ts';
import { MAX_NESTING, nestsTooDeep } from '../limits.ts';
import type { Card } from '../profile.ts';
import { type CardInterface, interfacesOf, isSpoken } from './interfaces.ts';
import { readSkills } from './skills.ts';

const SIMULATION_EXTENSION = 'urn:trustdeck:simulation';
const CARD_FIELDS = ['skills', 'capabilities', 'url', 'supportedInterfaces', 'protocolVersion', 'defaultInputModes'];
const ADVICE = 'An A2A card is a JSON object with a name, a description and skills.';

export interface ParsedCard {
  card: Card;
  warnings: string[];
  interfaces: CardInterface[];
  streams: boolean;
  simulated: boolean;
}

const objectSchema = z.record(z.string(), z.unknown());
const text = z.union([z.string().trim(), z.number().transform(String)]).catch('');
const capabilitiesSchema = z.object({
  streaming: z.boolean().catch(false),
  extensions: z.array(z.object({ uri: text })).catch([]),
});

function readJson(source: string, origin: string, warnings: string[]): unknown {
  if (source.trim() === '') throw new InputError(`${origin} is empty.`, ADVICE);
  if (/^\s*</.test(source)) throw new InputError(`${origin} is an HTML page, not an agent card.`, ADVICE);
  if (nestsTooDeep(source)) throw new InputError(`${origin} nests deeper than ${MAX_NESTING} levels.`, ADVICE);
  try {
    return JSON.parse(source);
  } catch {
    const errors: ParseError[] = [];
    const value: unknown = parse(source, errors, { allowTrailingComma: true });
    if (errors[0]) {
      const line = source.slice(0, errors[0].offset).split('\n').length;
      const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
      throw new InputError(`${origin}, line ${line}: this is not valid JSON (${cause.toLowerCase()}).`, ADVICE);
    }
    warnings.push('The card is not valid JSON: it has comments or trailing commas, which other clients refuse.');
    return value;
  }
}

function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}:${sortedJson(item)}`).join(',')}}`;
}

/** A card dumped from Python or protobuf objects spells its keys in snake case. */
function camelCased(fields: Record<string, unknown>): Record<string, unknown> {
  const camel = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [camel(key), value]));
}

function protocolFaults(fields: Record<string, unknown>, interfaces: CardInterface[]): string[] {
  const missing = ['description', 'version', 'capabilities', 'defaultInputModes', 'defaultOutputModes'].filter(
    (key) => !fields[key],
  );
  const unspoken = interfaces.map(({ binding }) => binding).join(', ');
  return [
    missing.length > 0 && `The card has no ${missing.join(', ')}, which A2A requires.`,
    Boolean(fields.capabilities) &&
      !objectSchema.safeParse(fields.capabilities).success &&
      '"capabilities" is not an object.',
    interfaces.every(({ url }) => !url) && 'The card gives no address (url or supportedInterfaces).',
    !interfaces.some(isSpoken) && `The card offers only ${unspoken}. Trustdeck speaks JSON-RPC and REST.`,
    !fields.supportedInterfaces &&
      interfaces[0]?.dialect === '1.0' &&
      'The card claims A2A 1.x but has no supportedInterfaces.',
    /^0\.1(\.|$)/.test(text.parse(fields.protocolVersion)) &&
      'The card claims A2A 0.1. Trustdeck speaks 0.2 and later.',
    Boolean(fields.authentication) && '"authentication" is from A2A 0.1. Later versions use securitySchemes.',
  ].filter((fault) => typeof fault === 'string');
}

/** Reads a card of any A2A version. What can be worked around is a warning; `origin` names the card in a refusal. */
export function parseCard(source: string, origin: string): ParsedCard {
  const warnings: string[] = [];
  const served = objectSchema.safeParse(readJson(source, origin, warnings)).data;
  if (!served) throw new InputError(`${origin} is not an agent card: it is not a JSON object.`, ADVICE);
  const fields = camelCased(served);
  const name = text.parse(fields.name);
  if (!name) throw new InputError(`${origin} is not an agent card: it has no name.`, ADVICE);
  if (!CARD_FIELDS.some((key) => key in fields) && (!fields.description || 'scripts' in fields)) {
    throw new InputError(`${origin} is not an agent card: it has no skills, capabilities or address.`, ADVICE);
  }
  const interfaces = interfacesOf(fields);
  warnings.push(...protocolFaults(fields, interfaces));
  const capabilities = capabilitiesSchema.safeParse(fields.capabilities).data;
  return {
    card: {
      name,
      description: text.parse(fields.description),
      version: text.parse(fields.version) || undefined,
      skills: readSkills(fields.skills, warnings),
      hash: `sha256:${sha256(sortedJson(served))}`,
    },
    warnings,
    interfaces,
    streams: capabilities?.streaming ?? false,
    simulated: capabilities?.extensions.some(({ uri }) => uri === SIMULATION_EXTENSION) ?? false,
  };
}
