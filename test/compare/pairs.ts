import { tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';

export const METRIC = 'resolution_accuracy';

const MARKS = { P: true, F: false, '?': null };

/** A case a letter: P passes, F fails, ? is unscored and E is an error. */
export function trialsOf(slice, letters, more = {}) {
  return letters.split('').map((letter, at) => ({
    id: `${slice}-${at}`,
    slice,
    ...(letter === 'E' ? { error: 'refused' } : { scores: { [METRIC]: MARKS[letter] } }),
    reply: `A reply that is ${letter}`,
    ...more,
  }));
}

/** Two sessions in one work folder, labelled v1 and v2. */
export function pairOf(before, after, [aboutBefore, aboutAfter] = []) {
  const workDir = tempFolder();
  const baseline = sessionOf(before, { workDir, label: 'v1', ...aboutBefore });
  return { workDir, baseline, candidate: sessionOf(after, { workDir, label: 'v2', ...aboutAfter }) };
}

/** Refunds get worse by 8 cases, and cards better by 9. */
export const hiddenRegression = (about) =>
  pairOf(
    [...trialsOf('refund', 'P'.repeat(20)), ...trialsOf('card', 'F'.repeat(9) + 'P'.repeat(11))],
    [...trialsOf('refund', 'F'.repeat(8) + 'P'.repeat(12)), ...trialsOf('card', 'P'.repeat(20))],
    about,
  );
