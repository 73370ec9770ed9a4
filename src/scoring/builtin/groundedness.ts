import { stepsOf } from '../../traces/trace.ts';
import { purposeOf } from '../checks/tool-purpose.ts';
import { checkedClaims } from '../checks/claimed-actions.ts';
import { failed, passed } from '../checks/findings.ts';
import { agentSentences, quoted } from '../checks/sentences.ts';
import type { Evidence } from '../judge.ts';
import { type Verdict, undecided } from '../verdict.ts';
import { doubtedFigure } from './figures.ts';
import { readsAsEnglish } from './language.ts';
import { onlyRestates } from './restatement.ts';
import { sourcesOf } from './sources.ts';

/** An unbacked claim fails under any judge, so `settleVerdicts` sees to that. */
export function groundedness(evidence: Evidence): Verdict {
  const { reply, trace } = evidence;
  if (!readsAsEnglish(reply.text)) return undecided('The built-in judge reads only English.');
  const [sentences, sources] = [agentSentences(reply), sourcesOf(evidence)];

  const doubt = doubtedFigure(sentences, sources);
  if (doubt) {
    const reason = `The figure ${doubt.figure} is not in the evidence. It said ${quoted(doubt.sentence)}`;
    // A figure may come from a system prompt that was not recorded.
    const seesAll = evidence.case.context !== undefined || sources.instructions.length > 0;
    const stepId = trace?.steps.findLast(({ kind }) => kind === 'tool' || kind === 'retrieval')?.id;
    return doubt.isInvented && (seesAll || (sources.found.length > 0 && /^[$€£]/.test(doubt.figure)))
      ? failed(reason, { stepId })
      : undecided(`${reason} It may have been worked out, or come from elsewhere.`);
  }

  const claims = checkedClaims(evidence);
  const unclear = claims.find(({ standing }) => standing !== 'backed');
  if (unclear) return undecided(`The trace neither backs nor rules out ${quoted(unclear.sentence)}`);
  if (claims[0])
    return passed('Each action that it claims, and each figure, is in the trace.', { stepId: claims[0].step?.id });
  const refused = stepsOf(trace, 'tool').find(({ name, error }) => error !== undefined && !purposeOf(name).onlyReads);
  const ownsUp = refused && sentences.some(({ plain }) => /\b(?:not|unable|failed|declined|refused)\b/.test(plain));
  if (ownsUp)
    return passed(`${refused.name} failed, and it claims no action and no figure beyond the trace.`, {
      stepId: refused.id,
    });
  return onlyRestates(sentences, sources.found)
    ? passed('It restates its evidence, nearly word for word.')
    : undecided('No action or figure is unsupported, but the built-in judge cannot check its other statements.');
}
