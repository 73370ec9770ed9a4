import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A new folder holding `files`, removed when the test file ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(process.env.TRUSTDECK_HOME, 'work-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const tempFile = (name, content) => join(tempFolder({ [name]: content }), name);

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
