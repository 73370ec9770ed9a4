import { resolve } from 'node:path';
import type { Command } from 'commander';
import { type Sealed, sealSession } from '../../analysis/seal/seal.ts';
import { figureLines } from '../../analysis/seal/wording.ts';
import { findSessionDir } from '../../session/find.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { printResult } from '../output.ts';

export const examples: string[] = ['seal latest', 'seal release-12 --key ci-key.pem --json'];

const OPENINGS = { created: 'Sealed', extended: 'Extended the seal of', unchanged: 'Nothing new to seal in' };

function sealedLines({ change, session, key, head, summary }: Sealed): string[] {
  return [
    `${OPENINGS[change]} session ${session}.`,
    ...figureLines(summary),
    `Public key  ${key}`,
    `Head        ${head}`,
    'Others check it with "trustdeck verify --key KEY --head HEAD". Give them both apart from the session.',
  ];
}

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .option('--key <file>', 'sign with this Ed25519 private key in PEM, not your own')
    .action((name: string, options: CommonOptions & { key?: string }) => {
      const sealed = sealSession({ dir: resolve(findSessionDir(options.workDir, name)) }, options);
      printResult(options, sealed, () => sealedLines(sealed));
    });
}
