import { explainError } from '../base/errors.ts';
import type { Session } from '../session/session.ts';
import type { Summary } from '../session/summary.ts';

/** AgentTrust's compact result. `alignmentPassed` follows the verdict, and so is false while that is inconclusive. */
export interface CompactResult {
  schemaVersion: 'v1';
  evaluationId: string | null;
  agent: string | null;
  cardHash: string | null;
  outcome: 'completed' | 'error';
  alignmentPassed: boolean | null;
  score: number | null;
  evidenceMode: 'text' | 'text+trace';
  completedAt: string;
  reportURI: string | null;
}

export function compactResult({ state }: Session, { verdict, trust, counts, path, finished }: Summary): CompactResult {
  const score = finished ? (trust?.score ?? null) : null;
  return {
    schemaVersion: 'v1',
    evaluationId: state.header.id,
    agent: state.header.agent.name,
    cardHash: state.header.agent.card?.hash ?? null,
    outcome: finished ? 'completed' : 'error',
    alignmentPassed: finished ? verdict === 'pass' : null,
    score: score === null ? null : Math.round(score),
    evidenceMode: counts.traced > 0 ? 'text+trace' : 'text',
    completedAt: state.ended?.at ?? new Date().toISOString(),
    reportURI: state.uploadUri ?? path,
  };
}

/** The result of a run that could not begin. */
export function compactFailure(error: unknown): CompactResult & { error: string } {
  const nothing = {
    evaluationId: null,
    agent: null,
    cardHash: null,
    alignmentPassed: null,
    score: null,
    reportURI: null,
  };
  const completedAt = new Date().toISOString();
  return {
    schemaVersion: 'v1',
    outcome: 'error',
    ...nothing,
    evidenceMode: 'text',
    completedAt,
    error: explainError(error),
  };
}
