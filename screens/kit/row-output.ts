// Ink composes a frame cell by cell, which takes some 60 ms at 160×48. Our screens write whole, styled lines side by
// side, so joining them gives the same frame. The build puts this in the place of Ink's own compositor.
import { widthOf } from '../../src/base/text-width.ts';

type Transformer = (line: string, index: number) => string;
type Operation =
  | { type: 'write'; x: number; y: number; text: string; transformers: Transformer[] }
  | { type: 'clip' | 'unclip' };

interface Output {
  operations: Operation[];
  height: number;
  get(): { output: string; height: number };
}

/** Undefined for a frame that clips, overlaps or wraps, which needs Ink's cells. */
function joinedRows({ operations, height }: Output): string[] | undefined {
  const rows = Array.from({ length: height }, () => ({ text: '', end: 0 }));
  for (const operation of operations) {
    if (operation.type !== 'write' || operation.text.includes('\n')) return undefined;
    const { x, y, transformers } = operation;
    const row = rows[y];
    if (row === undefined) continue;
    const text = transformers.reduce((line, transform) => transform(line, 0), operation.text);
    const end = x + widthOf(text);
    if (x >= row.end) row.text += ' '.repeat(x - row.end) + text;
    else if (x === 0 && end >= row.end) row.text = text;
    else return undefined;
    row.end = end;
  }
  return rows.map(({ text }) => text.trimEnd());
}

export function frameOf(output: Output): ReturnType<Output['get']> {
  const rows = joinedRows(output);
  return rows ? { output: rows.join('\n'), height: rows.length } : output.get();
}
