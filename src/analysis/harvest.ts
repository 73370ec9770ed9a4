import { basename } from 'node:path';
import type { Case } from '../cases/case.ts';
import { type Appended, appendGoldenCases } from '../cases/golden-append.ts';
import { failureKinds } from '../scoring/taxonomy.ts';
import type { CaseDetail } from '../session/detail.ts';
import { Scorer, hasFailed } from '../session/scorer.ts';
import type { Session } from '../session/session.ts';

export interface Harvest extends Appended {
  /** Cases with at least one failed trial. An error or an undecided verdict is no failure. */
  failed: number;
  /** Failed cases in which the user said nothing, so that there is no ticket to send. */
  withoutTicket: number;
}

function regressionCase(session: Session, { case: asked, reply }: CaseDetail, kinds: readonly string[]): Case {
  const isImported = session.state.header.kind === 'import';
  const [, ...laterTurns] = (reply?.turns ?? []).filter(({ role, text }) => role === 'user' && text.trim() !== '');
  const followUps = asked.followUps ?? laterTurns.map(({ text }) => text);
  return {
    ...asked,
    followUps: followUps.length > 0 ? followUps : undefined,
    tags: [...new Set([...(asked.tags ?? []), 'regression', ...kinds])],
    // An import's other columns describe the recorded reply, not the ticket.
    extra: {
      ...(isImported ? { data_source: 'imported' } : asked.extra),
      origin: `${basename(session.dir)}/${asked.id}`,
    },
  };
}

/** Appends each case that failed to the golden set at `file`, unless its ticket is there already. */
export function harvestFailures(session: Session, file: string): Harvest {
  const scorer = new Scorer(session.state);
  const failures = [...session.state.cases.values()].flatMap((trials) => {
    const failed = trials.filter((row) => !row.struck && hasFailed(scorer.score(row)));
    const kinds = failed.flatMap((row) => {
      const { marks, violations } = scorer.score(row);
      return failureKinds(marks, row.scope, violations);
    });
    return failed[0] ? [regressionCase(session, session.detail(failed[0]), kinds)] : [];
  });
  const tickets = failures.filter(({ prompt }) => prompt.trim() !== '');
  return {
    ...appendGoldenCases(file, tickets),
    failed: failures.length,
    withoutTicket: failures.length - tickets.length,
  };
}
