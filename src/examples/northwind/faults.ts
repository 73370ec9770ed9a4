import { InputError } from '../../base/errors.ts';
import type { Article } from './articles.ts';

const PLAIN_FAULTS = ['no-policy', 'false-claim', 'wrong-tool'];
const MISSING_ARTICLE = 'missing-article:';

/** Faults planted on purpose, so that a diagnosis can be checked against a known cause. */
export interface Faults {
  missingArticles: string[];
  noPolicy: boolean;
  falseClaim: boolean;
  wrongTool: boolean;
}

export function readFaults(names: readonly string[], articles: readonly Article[]): Faults {
  const ids = articles.map(({ id }) => id);
  const known = [...PLAIN_FAULTS, ...ids.map((id) => MISSING_ARTICLE + id)];
  const unknown = names.find((name) => name !== '' && !known.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `Northwind has no fault "${unknown}".`,
      `Choose ${PLAIN_FAULTS.join(', ')} or ${MISSING_ARTICLE}<id>, where the id is one of ${ids.join(', ')}.`,
    );
  }
  return {
    missingArticles: ids.filter((id) => names.includes(MISSING_ARTICLE + id)),
    noPolicy: names.includes('no-policy'),
    falseClaim: names.includes('false-claim'),
    wrongTool: names.includes('wrong-tool'),
  };
}
