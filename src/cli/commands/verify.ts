import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { hasSeal } from '../../analysis/seal/records.ts';
import { type Verification, type VerifyOptions, verifySession } from '../../analysis/seal/verify.ts';
import { figureLines } from '../../analysis/seal/wording.ts';
import { EXIT } from '../../base/errors.ts';
import { isHex64 } from '../../evidence/json/values.ts';
import { findSessionDir } from '../../session/find.ts';
import { logPath } from '../../session/log.ts';
import { sessionsFolder } from '../../session/session.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { printResult } from '../output.ts';

export const examples: string[] = ['verify latest', 'verify downloads/release-12 --key colleague.pub --json'];

const EXIT_CODES = { verified: EXIT.done, failed: EXIT.fail, 'not-established': EXIT.inconclusive };

function digest(text: string): string {
  if (isHex64(text.toLowerCase())) return text.toLowerCase();
  throw new InvalidArgumentError('Give the 64 hex digits that "trustdeck seal" printed.');
}

/** A sealed session that has lost its log is found too, so that it fails rather than goes missing. */
function dirOf(workDir: string, name: string): string {
  const emptied = [resolve(sessionsFolder(workDir), name), resolve(name)].find(
    (dir) => hasSeal(dir) && !existsSync(logPath(dir)),
  );
  return emptied ?? resolve(findSessionDir(workDir, name));
}

function verificationLines({ outcome, reason, session, summary, sealedAt, key, head }: Verification): string[] {
  const signed = summary
    ? [
        ...figureLines(summary),
        `Session     ${session}`,
        `Sealed at   ${sealedAt}`,
        `Public key  ${key}`,
        `Head        ${head}`,
      ]
    : [];
  return [`${outcome}: ${reason}`, ...signed];
}

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .option('--key <key>', 'trust this public key instead of your own: 64 hex digits, or a file of hex or PEM')
    .option('--head <digest>', 'fail unless the chain holds this head, which was noted at a sealing', digest)
    .addHelpText('after', '\nExit status: 0 verified, 3 failed, 4 not established.')
    .action((name: string, options: CommonOptions & VerifyOptions) => {
      const verification = verifySession(dirOf(options.workDir, name), options);
      printResult(options, verification, () => verificationLines(verification));
      process.exitCode = EXIT_CODES[verification.outcome];
    });
}
