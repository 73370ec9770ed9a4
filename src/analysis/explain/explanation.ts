import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { fingerprint } from '../../base/digest.ts';
import { InputError } from '../../base/errors.ts';
import { safeFileName } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import type { Session } from '../../session/session.ts';
import { cannotWrite } from '../../session/storage-errors.ts';
import { LAYERS } from '../root-cause/rules.ts';
import { editSchema } from './clauses.ts';

const causeSchema = z.object({
  /** Null for a regression over all cases. */
  slice: z.string().nullable(),
  metric: z.string(),
  /** The ids of the regressed cases that were looked at. */
  cases: z.array(z.string()),
  /** Where most of their traces place the failure, with one of them as the example. */
  layer: z.enum(LAYERS),
  example: z.object({ caseId: z.string(), step: z.string().optional(), evidence: z.string() }).optional(),
  /** The edits to undo, and their clauses, a line each. */
  edits: z.array(editSchema),
  clause: z.string().nullable(),
  confirmed: z.boolean(),
  /** What the experiment showed, or why there was none. */
  finding: z.string(),
  /** Of `trials` sent again, how many passed with the candidate's prompt and with the edits undone. */
  proof: z.object({ trials: z.int(), control: z.int(), restored: z.int(), p: z.number() }).optional(),
});

const rerunSchema = z.object({
  role: z.enum(['control', 'all', 'search', 'confirmation']),
  /** Places in the explanation's `edits`. */
  undone: z.array(z.int()),
  calls: z.int(),
  trials: z.int(),
  /** Trials that passed every metric on which their case had regressed. */
  passed: z.int(),
  /** Its folder, from the candidate's. */
  session: z.string(),
});

const explanationSchema = z.object({
  baseline: z.string(),
  candidate: z.string(),
  causes: z.array(causeSchema),
  /** Every edit between the two prompts. */
  edits: z.array(editSchema),
  reruns: z.array(rerunSchema),
  calls: z.int(),
});

export type Cause = z.infer<typeof causeSchema>;
export type Rerun = z.infer<typeof rerunSchema>;
export type Explanation = z.infer<typeof explanationSchema>;

type Saved = Pick<Session, 'state' | 'dir'>;

/** Where experiments against a baseline are kept: inside the candidate's folder, so never among the user's sessions. */
export function experimentFolder(baseline: Saved, candidate: Saved): string {
  return join(candidate.dir, 'explained', safeFileName(baseline.state.header.id));
}

// Another judge finds other regressions, to which an earlier explanation does not speak.
function explanationPath(baseline: Saved, candidate: Saved): string {
  const judges = fingerprint([baseline.state.judge?.id, candidate.state.judge?.id]).slice(0, 8);
  return join(experimentFolder(baseline, candidate), `explanation-${judges}.json`);
}

export function saveExplanation(baseline: Saved, candidate: Saved, explanation: Explanation): void {
  const path = explanationPath(baseline, candidate);
  try {
    mkdirSync(experimentFolder(baseline, candidate), { recursive: true });
    writeFileAtomic.sync(path, `${redact(JSON.stringify(explanation, undefined, 2))}\n`);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** The result of the last experiment on these two sessions, if there was one. */
export function savedExplanation(baseline: Saved, candidate: Saved): Explanation | undefined {
  const path = explanationPath(baseline, candidate);
  if (!existsSync(path)) return undefined;
  try {
    return explanationSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new InputError(`${path} is damaged.`, 'Run "trustdeck explain" again to replace it.');
  }
}
