import { itemsOf, membersOf } from '../json/values.ts';
import type { Outcome, Review } from './suite.ts';

// On an indeterminate vector the specification allows several readings. A verifier may take any one of them,
// but the same one throughout a family of vectors.

/** The readings that predict what the verifier said of this vector. */
function readingsMet({ expected, observed }: Outcome): string[] {
  const conditions = observed.primaryCode ? [observed.primaryCode] : itemsOf(observed.codes);
  const said = observed.verdict === 'valid' ? ['valid'] : conditions;
  return Object.entries(membersOf(expected.readings)).flatMap(([name, predicted]) =>
    said.includes(predicted) ? [name] : [],
  );
}

export function reviewFamilies(outcomes: Outcome[]): Review {
  const review: Review = { outcomes, notes: [], refusals: [] };
  const indeterminate = outcomes.filter((outcome) => outcome.kind === 'indeterminate');
  for (const family of new Set(indeterminate.map((outcome) => outcome.expected.family))) {
    const members = indeterminate.filter((outcome) => outcome.expected.family === family);
    const met = members.map(readingsMet);
    const shared = met.reduce((common, readings) => common.filter((reading) => readings.includes(reading)));
    const subject = `indeterminate family ${String(family)}`;
    if (shared.length > 0) {
      review.notes.push(`${subject}: the answers fit the reading ${shared.join(' or ')}`);
      continue;
    }
    const fault = `${subject}: no single declared reading explains the answers`;
    if (met.every((readings) => readings.length === 0)) review.refusals.push(fault);
    else review.notes.push(`${fault}, so ${members.map(({ id }) => id).join(' and ')} fail`);
    review.outcomes = review.outcomes.map((outcome) =>
      members.includes(outcome) ? { ...outcome, conformanceReasons: [...outcome.conformanceReasons, fault] } : outcome,
    );
  }
  return review;
}
