import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import type { Card } from '../../agents/profile.ts';
import { fingerprint } from '../../base/digest.ts';
import { InfrastructureError, InputError, messageOf } from '../../base/errors.ts';
import { safeFileName } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { readTextFile } from '../../base/text-file.ts';

/** A card is known by what it declares, so that a new address or version number keeps its probes. */
export function probeFile({ name, description, skills }: Card, workDir: string, file: string): string {
  const declared = skills.map((skill) => [skill.id, skill.name, skill.description, skill.tags, skill.examples]);
  const folder = `${safeFileName(name)}-${fingerprint([name, description, declared]).slice(0, 10)}`;
  return join(workDir, 'probes', folder, `${file}.json`);
}

export function readSaved<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  if (!existsSync(path)) return undefined;
  const text = readTextFile(path);
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${path} is damaged: ${cause}`, 'Correct it, or delete it to start afresh.');
  }
}

export function save(path: string, value: unknown): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, `${redact(JSON.stringify(value, null, 2))}\n`);
  } catch (error) {
    throw new InfrastructureError(
      `Cannot save ${path}: ${messageOf(error)}`,
      'Free some space, or choose another --work-dir.',
    );
  }
}
