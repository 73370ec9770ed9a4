import { version } from '../../../package.json';
import type { Session } from '../../session/session.ts';
import { differingFigures, figuresOf, sealedPart } from './figures.ts';
import { type Seal, type Unsealed, inspectSeal } from './inspect.ts';
import { trustedKey } from './keys.ts';
import { type Figures, SEAL_FILES, SEAL_FOLDER } from './records.ts';
import type { Fault } from './segments.ts';
import { faultText, unsealedText } from './wording.ts';

export interface VerifyOptions {
  /** The public key to trust in place of the user's own: hex, or a file. */
  key?: string;
  /** A head that was noted elsewhere. The chain must still hold it, which shows up a return to an earlier seal. */
  head?: string;
}

/** What a sound chain says. */
export interface Verified {
  session: string;
  key: string;
  head: string;
  sealedAt: string;
  summary: Figures;
}

export interface Verification extends Partial<Verified> {
  outcome: 'verified' | 'failed' | 'not-established';
  /** Why, in a sentence or two. */
  reason: string;
  place?: { file: string; line?: number };
  unsealed?: Unsealed;
}

const STORE = `${SEAL_FOLDER}/${SEAL_FILES.store}`;

const open = (reason: string): Verification => ({ outcome: 'not-established', reason });

function failed(fault: Fault): Verification {
  return { outcome: 'failed', reason: `${faultText(fault)}.`, place: { file: fault.file, line: fault.line } };
}

export function describeSeal({ session, key, digests, summary }: Seal): Verified {
  return { session, key, head: digests.at(-1) ?? '', sealedAt: summary.sealedAt, summary: summary.figures };
}

function checkFigures(part: Session, { summary, digests }: Seal): Verification | undefined {
  const differing = differingFigures(summary.figures, figuresOf(part)).join(', ');
  if (!differing) return undefined;
  if (summary.trustdeck === version) {
    return failed({
      file: STORE,
      line: digests.length,
      problem: `signs figures that the rows do not give: ${differing}`,
    });
  }
  return open(
    `The bytes are intact, but Trustdeck ${version} derives other figures from them (${differing}). Verify with ${summary.trustdeck}, which sealed them.`,
  );
}

function judgeAdditions(part: Session, seal: Seal, unsealed: Unsealed): Verification {
  const added = unsealedText(unsealed);
  if (!seal.anchored) return open('The last sealing did not get as far as its anchor. Seal the session again.');
  // A later record can replace any verdict, so the seal no longer speaks for the session as it is shown.
  if (unsealed.records > 0) return open(`What was sealed is intact, but no seal covers the ${added} added since.`);
  const reason = 'The log and labels are as they were sealed, and the rows give the signed figures.';
  if (!added) return { outcome: 'verified', reason };
  part.refresh();
  const moved = differingFigures(seal.summary.figures, figuresOf(part)).join(', ');
  const effect = moved ? ` With them the session shows other figures than the signed ones: ${moved}.` : '';
  return { outcome: 'verified', reason: `${reason} Added since, and unsealed: ${added}.${effect}` };
}

/** Checks a session against its seal, and recomputes the signed figures from the sealed rows. */
export function verifySession(dir: string, options: VerifyOptions = {}): Verification {
  const inspection = inspectSeal(dir, trustedKey(dir, options.key));
  switch (inspection.found) {
    case 'nothing':
      return open('The session has no seal. Make one with "trustdeck seal".');
    case 'newer-format':
      return open('A newer Trustdeck sealed this session. Upgrade Trustdeck to verify it.');
    case 'other-key': {
      const whose = options.key === undefined ? 'your key' : 'the key that was given';
      const named = inspection.claimedKey ? ` (it names ${inspection.claimedKey.slice(0, 16)}…)` : '';
      return open(
        `The seal was not made with ${whose}${named}. Ask its maker for their public key, and pass it with --key.`,
      );
    }
    case 'fault':
      return failed(inspection.fault);
    case 'intact': {
      const { seal, unsealed } = inspection;
      if (options.head !== undefined && !seal.digests.includes(options.head)) {
        return failed({
          file: STORE,
          problem: 'does not hold the head that was given: it is an earlier seal, or another',
        });
      }
      // These very bytes passed the schema when they were sealed.
      const part = sealedPart(dir, seal.segments, JSON.parse);
      return checkFigures(part, seal) ?? { ...judgeAdditions(part, seal, unsealed), ...describeSeal(seal), unsealed };
    }
  }
}
