import { ftruncateSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import { userFolder } from '../../base/locations.ts';
import { redact } from '../../base/secrets.ts';
import { verbose } from '../../base/verbose.ts';

const SHARDS = 128;
const SHARD_BYTES = 2 ** 20;

// They stay open for the life of the process, as opening one costs more than searching it.
const openShards = new Map<string, number>();

/**
 * Judges' answers by the hash of their request, in 128 files of at most 1 MiB. An entry is one appended line, so
 * processes can share the files without a lock, and none is held in memory. A full file starts again empty. Any fault
 * is only a miss.
 */
export class VerdictCache {
  private readonly folder: string = join(userFolder('cache'), 'verdicts');
  private readonly buffer: Buffer = Buffer.allocUnsafe(SHARD_BYTES);

  get(key: string): unknown {
    return this.withShard(key, (file) => {
      const shard = this.buffer.subarray(0, readSync(file, this.buffer, 0, SHARD_BYTES, 0));
      if (shard.length === SHARD_BYTES) ftruncateSync(file);
      const at = shard.lastIndexOf(`\n${key} `);
      if (at < 0) return undefined;
      const from = at + key.length + 2;
      return JSON.parse(shard.toString('utf8', from, shard.indexOf('\n', from)));
    });
  }

  // The first line break parts the entry from one that a crash cut short.
  set(key: string, value: unknown): void {
    this.withShard(key, (file) => writeSync(file, `\n${key} ${redact(JSON.stringify(value))}\n`));
  }

  private withShard(key: string, act: (file: number) => unknown): unknown {
    const path = `${this.folder}/${parseInt(key.slice(0, 2), 16) % SHARDS}`;
    try {
      return act(openShards.get(path) ?? this.open(path));
    } catch (error) {
      verbose(`verdict cache: ${messageOf(error)}`);
      return undefined;
    }
  }

  private open(path: string): number {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const file = openSync(path, 'a+');
    openShards.set(path, file);
    return file;
  }
}
