// A session's files only grow, so a seal covers stretches of whole lines. One signature a stretch keeps it fast.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { crc32 } from 'node:zlib';
import * as z from 'zod';
import { sha256 } from '../../base/digest.ts';
import { linesOf, staysInFolder } from '../../evidence/evidence-file.ts';
import { labelFiles } from '../../session/labels/label-files.ts';

export const LOG = 'log.jsonl';
export const DRAWS = 'draws.jsonl';

const SEGMENT_BYTES = 4 * 2 ** 20;
const SUM_BYTES = 4;

export const segmentSchema = z.object({
  file: z.string().refine(staysInFolder),
  /** Byte offsets; `to` is past the last line feed. */
  from: z.int(),
  to: z.int(),
  firstLine: z.int(),
  sha256: z.string(),
  /** Each line's CRC-32, in base64. They only show where a change is: `sha256` decides whether there is one. */
  lineSums: z.string(),
});

export type Segment = z.infer<typeof segmentSchema>;

export const nameIn = (dir: string, path: string): string => relative(dir, path).replaceAll(sep, '/');

/** The files behind a session's figures, by their names in it. */
export function sealableFiles(dir: string): string[] {
  const labels = labelFiles(dir).map((path) => nameIn(dir, path));
  return [LOG, ...labels, DRAWS].filter((file) => existsSync(join(dir, file)));
}

/** How many bytes of `file` the segments cover. */
export function sealedSize(segments: readonly Segment[], file: string): number {
  return segments.findLast((segment) => segment.file === file)?.to ?? 0;
}

function readRange(path: string, from: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, statSync(path).size - from)));
  const file = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, from));
  } finally {
    closeSync(file);
  }
}

/** About a segment's worth of whole lines, or one line that is longer. */
function wholeLines(path: string, from: number): Buffer {
  for (let length = SEGMENT_BYTES; ; length *= 2) {
    const bytes = readRange(path, from, length);
    const end = bytes.lastIndexOf('\n') + 1;
    if (end > 0 || bytes.length < length) return bytes.subarray(0, end);
  }
}

function packedSums(bytes: Buffer): string {
  const sums = Array.from(linesOf(bytes), (line) => crc32(line));
  const packed = Buffer.alloc(sums.length * SUM_BYTES);
  sums.forEach((sum, at) => packed.writeUInt32BE(sum, at * SUM_BYTES));
  return packed.toString('base64');
}

function sumsOf({ lineSums }: Segment): number[] {
  const packed = Buffer.from(lineSums, 'base64');
  return Array.from({ length: packed.length / SUM_BYTES }, (_, at) => packed.readUInt32BE(at * SUM_BYTES));
}

export const lineCount = ({ lineSums }: Segment): number => Buffer.byteLength(lineSums, 'base64') / SUM_BYTES;

/** Segments for the whole lines of `file` that `sealed` does not cover. */
export function* newSegments(dir: string, file: string, sealed: readonly Segment[]): Generator<Segment> {
  let last = sealed.findLast((segment) => segment.file === file);
  for (;;) {
    const from = last?.to ?? 0;
    const bytes = wholeLines(join(dir, file), from);
    if (bytes.length === 0) return;
    const firstLine = last ? last.firstLine + lineCount(last) : 1;
    last = { file, from, to: from + bytes.length, firstLine, sha256: sha256(bytes), lineSums: packedSums(bytes) };
    yield last;
  }
}

export interface Fault {
  file: string;
  line?: number;
  /** Completes a sentence that starts with the place. */
  problem: string;
}

function problemWith(lines: Buffer[], sums: number[], at: number): string {
  const [line, next] = [lines[at], lines[at + 1]];
  if (line === undefined) return 'is missing, with all that followed it';
  const sum = crc32(line);
  if (line.at(-1) === 0x0d && crc32(line.subarray(0, -1)) === sums[at]) {
    return 'has had its line ending changed, as git does with core.autocrlf';
  }
  if (sum === sums[at + 1] && !lines.some((other) => crc32(other) === sums[at])) return 'was removed';
  if (next && crc32(next) === sums[at] && !sums.slice(at).includes(sum)) return 'was inserted';
  return sums.includes(sum) ? 'is out of order' : 'was altered';
}

/** Where the file first departs from what was sealed, if it does. */
export function segmentFault(dir: string, segment: Segment): Fault | undefined {
  const { file, from, to, firstLine } = segment;
  if (!statSync(join(dir, file), { throwIfNoEntry: false })?.isFile()) return { file, problem: 'is missing' };
  const bytes = readRange(join(dir, file), from, to - from);
  if (sha256(bytes) === segment.sha256) return undefined;
  const [lines, sums] = [[...linesOf(bytes)], sumsOf(segment)];
  const at = sums.findIndex((sum, index) => lines[index] === undefined || crc32(lines[index]) !== sum);
  if (at >= 0) return { file, line: firstLine + at, problem: problemWith(lines, sums, at) };
  if (bytes.length < to - from) return { file, line: firstLine + sums.length - 1, problem: 'was cut short' };
  return { file, line: firstLine, problem: `or one of the ${sums.length - 1} after it was altered` };
}
