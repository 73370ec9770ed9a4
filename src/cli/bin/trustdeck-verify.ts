#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { version } from '../../../package.json';
import { InputError, explainError } from '../../base/errors.ts';
import { safeText } from '../../base/safe-text.ts';
import { readKeyPolicy } from '../../evidence/aee/key-policy.ts';
import { examineFile } from '../../evidence/verify-file.ts';

const HELP = `Usage: trustdeck-verify [options] FILE

Checks an Adversarial Execution Evidence v0.7 statement, or the case.json of an anchored chain,
and prints one line of JSON. Exit status: 0 valid or verified, 1 invalid or rejected, 2 not judged.
"Valid" means that the bytes are consistent. Only the tier "attested" says that a trusted key signed them.

Options:
  --keys FILE  the substrate keys to trust (env: AEE_SUBSTRATE_KEYS)
  --json       accepted for Probity's harness; the output is always JSON
  --version    print the version
  -h, --help   print this help

Example:
  trustdeck-verify --keys policy.json statement.json`;

function run(): string {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      keys: { type: 'string' },
      json: { type: 'boolean' },
      version: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return HELP;
  if (values.version) return version;
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new InputError('Give one file.', 'Add --help to see an example.');
  const policy = values.keys ?? process.env.AEE_SUBSTRATE_KEYS;
  const { exitCode, output } = examineFile(file)(policy ? readKeyPolicy(policy) : []);
  process.exitCode = exitCode;
  return JSON.stringify(output);
}

try {
  console.log(run());
} catch (error) {
  console.error(safeText(`trustdeck-verify: ${explainError(error)}`));
  process.exitCode = 2;
}
