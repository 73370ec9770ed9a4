import { closeSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 1 << 18;
const NEWLINE = 0x0a;

export interface FileLine {
  text: string;
  offset: number;
  /** In bytes, with the line break. */
  length: number;
}

/** Each whole line of a file from byte `start` up to `stop`, in constant memory. One with no line break is left out. */
export function* fileLines(path: string, start: number = 0, stop: number = Infinity): Generator<FileLine> {
  const file = openSync(path, 'r');
  try {
    let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let offset = start; ;) {
      const filled = chunk.subarray(0, readSync(file, chunk, 0, Math.min(chunk.length, stop - offset), offset));
      let from = 0;
      for (let end = filled.indexOf(NEWLINE); end >= 0; end = filled.indexOf(NEWLINE, from)) {
        yield { text: filled.toString('utf8', from, end), offset: offset + from, length: end + 1 - from };
        from = end + 1;
      }
      if (filled.length < chunk.length) return;
      if (from === 0) chunk = Buffer.allocUnsafe(chunk.length * 2);
      offset += from;
    }
  } finally {
    closeSync(file);
  }
}
