import { InputError } from '../base/errors.ts';
import { type Scored, Scorer, hasFailed } from './scorer.ts';
import type { Row, SessionState } from './state.ts';

const STANDINGS: Record<string, (scored: Scored, row: Row) => boolean> = {
  failed: hasFailed,
  passed: (scored) => scored.status === 'scored' && !hasFailed(scored),
  error: ({ status }) => status === 'error',
  unscored: ({ status }) => status === 'unscored',
  labelled: (_, row) => row.labels.length > 0,
};

export const FILTER_HELP: string = `words in a case's id, slice or the start of its prompt; is:${Object.keys(STANDINGS).join(', is:')}; fails:<metric>`;

type Test = (row: Row) => boolean;

/** A keyword works from its first letters, so that a filter narrows as it is typed. */
function testOf(word: string, scorer: Scorer): Test {
  const [, keyword, rest = ''] = /^(is|fails):(.*)/.exec(word) ?? [];
  if (keyword === undefined) return (row) => `${row.caseId} ${row.slice} ${row.preview}`.toLowerCase().includes(word);
  if (keyword === 'fails') {
    return (row) =>
      Object.entries(scorer.score(row).marks).some(([name, { passed }]) => passed === false && name.includes(rest));
  }
  const standings = Object.entries(STANDINGS).filter(([name]) => name.startsWith(rest));
  return (row) => standings.some(([, holds]) => holds(scorer.score(row), row));
}

/** For a filter that is given whole, where a misspelt keyword would look like an empty result. */
export function checkFilter(query: string): void {
  const words = query.toLowerCase().match(/(?<=(?:^|\s)is:)\S*/g) ?? [];
  const unknown = words.find((word) => !Object.keys(STANDINGS).some((name) => name.startsWith(word)));
  if (unknown) throw new InputError(`"is:${unknown}" is no filter.`, `Use ${FILTER_HELP}.`);
}

/** The rows that match every word. */
export function filterRows(state: SessionState, query: string, rows: readonly Row[] = state.rows): readonly Row[] {
  const scorer = new Scorer(state);
  const tests = (query.toLowerCase().match(/\S+/g) ?? []).map((word) => testOf(word, scorer));
  return tests.length === 0 ? rows : rows.filter((row) => tests.every((test) => test(row)));
}
