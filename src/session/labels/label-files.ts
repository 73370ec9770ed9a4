import { appendFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../base/digest.ts';
import { fileLines } from '../../base/file-lines.ts';
import { safeFileName } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { cannotWrite, damaged } from '../storage-errors.ts';
import { type Label, labelSchema } from './label.ts';

const labelsFolder = (dir: string): string => join(dir, 'labels');

/** The paths of a session's label files, one an annotator. */
export function labelFiles(dir: string): string[] {
  const folder = labelsFolder(dir);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.jsonl')) : [];
  return names.sort().map((name) => join(folder, name));
}

/** Appends labels to their annotators' files, and returns once they are on disk. It needs no lock. */
export function appendLabels(dir: string, labels: readonly Label[]): void {
  const linesByAnnotator = new Map<string, string>();
  for (const label of labels) {
    // A write starts with a line break, which closes any line that a crash left torn.
    const earlier = linesByAnnotator.get(label.annotator) ?? '\n';
    linesByAnnotator.set(label.annotator, `${earlier}${redact(JSON.stringify(label))}\n`);
  }
  for (const [annotator, lines] of linesByAnnotator) {
    const path = join(labelsFolder(dir), `${safeFileName(annotator)}-${sha256(annotator).slice(0, 6)}.jsonl`);
    try {
      mkdirSync(labelsFolder(dir), { recursive: true });
      appendFileSync(path, lines, { flush: true });
    } catch (error) {
      throw cannotWrite(path, error);
    }
  }
}

/** Reads a session's labels, each once, however often it is asked. */
export class LabelReader {
  private readonly positions = new Map<string, { offset: number; line: number }>();

  *unread(dir: string): Generator<Label> {
    for (const path of labelFiles(dir)) {
      const position = this.positions.get(path) ?? { offset: 0, line: 0 };
      this.positions.set(path, position);
      for (const { text, length } of fileLines(path, position.offset)) {
        const label = parseLabel(text, path, position.line + 1);
        position.offset += length;
        position.line += 1;
        if (label) yield label;
      }
    }
  }
}

/** Undefined for a line that is not JSON: a blank one, or one that a crash tore. */
function parseLabel(text: string, path: string, line: number): Label | undefined {
  try {
    return text === '' ? undefined : labelSchema.parse(JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw damaged(path, line, error);
  }
}
