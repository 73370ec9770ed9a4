import { isDeepStrictEqual } from 'node:util';
import type { Scored, Scorer } from '../../session/scorer.ts';
import type { Row } from '../../session/state.ts';

export const haveSameReply = (one: Row, other: Row): boolean =>
  one.stage === 'replied' && one.replyDigest === other.replyDigest;

interface Side {
  row: Row;
  scorer: Scorer;
}

function scoreBeside(own: Side, other: Side): Scored {
  const scored = own.scorer.score(own.row);
  if (own.row.labels.length + other.row.labels.length === 0) return scored;
  const [judged, otherJudged] = [own.scorer.judged(own.row), other.scorer.judged(other.row)];
  const [labelled, otherLabelled] = [own.scorer.labelled(own.row), other.scorer.labelled(other.row)];
  const isTwin = haveSameReply(own.row, other.row) && isDeepStrictEqual(own.row.tools, other.row.tools);
  const fair = { ...scored, marks: { ...scored.marks } };
  for (const metric in { ...labelled, ...otherLabelled }) {
    const verdict = judged[metric];
    const hasLabel = labelled[metric] !== verdict;
    const otherHasLabel = otherLabelled[metric] !== otherJudged[metric];
    if (hasLabel === otherHasLabel || verdict?.passed !== otherJudged[metric]?.passed) continue;
    const borrowed = isTwin && otherHasLabel && other.scorer.score(other.row).marks[metric];
    if (borrowed) [fair.marks[metric], fair.status] = [borrowed, 'scored'];
    else if (!isTwin && hasLabel && verdict?.passed === null) fair.marks[metric] = verdict;
  }
  return fair;
}

/**
 * One repeat's scores in both sessions, such that labelling only one of them is not taken for a change in the agent.
 * A label counts for both where reply, tools and verdict are the same. Where the replies differ and the judge decided
 * neither, it has nothing to be compared with, and is set aside.
 */
export function fairScores([was, is]: [Row, Row], [before, after]: [Scorer, Scorer]): [Scored, Scored] {
  const [baseline, candidate] = [
    { row: was, scorer: before },
    { row: is, scorer: after },
  ];
  return [scoreBeside(baseline, candidate), scoreBeside(candidate, baseline)];
}
