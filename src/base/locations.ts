import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';

/** A file that ships with Trustdeck, by its path from the package's root. */
export function packageFile(...path: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('trustdeck/package.json')), ...path);
}

/** Where this user's preferences and keys, or disposable caches, live. `TRUSTDECK_HOME` moves both. */
export function userFolder(kind: 'config' | 'cache'): string {
  const home = process.env.TRUSTDECK_HOME;
  return home ? join(home, kind) : envPaths('trustdeck', { suffix: '' })[kind];
}
