#!/usr/bin/env node
import { version } from '../../../package.json';

// Answered before anything else is loaded.
if (process.argv.length === 3 && process.argv[2] === '--version') {
  process.stdout.write(`${version}\n`);
} else {
  // From Node 22 on, compiled code is kept between starts.
  (await import('node:module')).enableCompileCache?.();
  const { main } = await import('../main.ts');
  await main(process.argv.slice(2));
}
