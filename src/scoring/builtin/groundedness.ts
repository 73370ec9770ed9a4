import { stepsOf } from '../../traces/trace.ts';
import { checkedClaims } from '../checks/claimed-actions.ts';
import { passed } from '../checks/findings.ts';
import type { Evidence } from '../judge.ts';
import { type Verdict, undecided } from '../verdict.ts';

export function groundedness(evidence: Evidence): Verdict {
  const claims = checkedClaims(evidence);
  if (
    claims.length > 0 &&
    claims.every(({ standing }) => standing === 'backed') &&
    stepsOf(evidence.trace, 'tool').length > 0
  )
    return passed('A tool call backs each action that it claims.', { stepId: claims[0]?.step?.id });
  return undecided('It claims no action that the rules can check.');
}
