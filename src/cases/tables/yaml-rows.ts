import { type Document, LineCounter, type YAMLSeq, isMap, isNode, isSeq, parseAllDocuments, visit } from 'yaml';
import { messageOf } from '../../base/errors.ts';
import { LIST_KEYS, type RawRow, checkRowLength, faultAt, recordRow, textLines } from './source.ts';

// A parsed document takes about a hundred times the memory of its text, so a long list is parsed in parts.
const PART_LENGTH = 1 << 18;
const ADVICE = 'Correct the YAML there. Put text that holds ": " or " #" in quotes, and indent with spaces.';

/** The list of rows, where the document is one or holds one. */
export function rowList({ contents }: Document): YAMLSeq | undefined {
  return (isMap(contents) ? LIST_KEYS.map((key) => contents.get(key)) : [contents]).find(isSeq);
}

export function* yamlRows(path: string): Generator<RawRow> {
  let part = '';
  let firstLine = 1;
  let itemStart: string | undefined;
  let hasAnchors = false;
  for (const { line, text } of textLines(path)) {
    itemStart ??= /^ *- /.exec(text)?.[0];
    hasAnchors ||= /(^|[:-] +)&[\w-]+( |$)/.test(text);
    if (part.length > PART_LENGTH && !hasAnchors && itemStart && text.startsWith(itemStart)) {
      yield* partRows(path, part, firstLine);
      part = '';
      firstLine = line;
    }
    part += `${text}\n`;
    checkRowLength(path, firstLine, part.length);
  }
  yield* partRows(path, part, firstLine);
}

function* partRows(path: string, text: string, firstLine: number): Generator<RawRow> {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number = 0): number => firstLine + Math.max(lineCounter.linePos(offset).line, 1) - 1;
  for (const document of parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false })) {
    const [fault] = document.errors;
    if (fault) throw faultAt(path, lineAt(fault.pos[0]), `this is not valid YAML (${fault.message}).`, ADVICE);
    keepSpelling(document);
    for (const item of rowList(document)?.items ?? [document.contents]) {
      if (!isNode(item)) continue;
      const line = lineAt(item.range?.[0]);
      let value: unknown;
      try {
        value = item.toJS(document);
      } catch (error) {
        throw faultAt(path, line, `this is not valid YAML (${messageOf(error)}).`, ADVICE);
      }
      if (value !== null) yield recordRow(path, line, value);
    }
  }
}

/** An id of `007` or a fact of `4.50` is text. Only within a cell's own mapping is `4.50` a number. */
function keepSpelling(document: Document): void {
  const rowDepth = isMap(document.contents) && rowList(document) ? 2 : 1;
  visit(document, {
    Scalar(_key, node, ancestors) {
      if (typeof node.value !== 'number' || node.source === undefined || String(node.value) === node.source) return;
      const nested = ancestors.filter(isMap).length > rowDepth;
      if (!nested || !/^-?(0|[1-9]\d*)\.\d+$/.test(node.source)) node.value = node.source;
    },
  });
}
