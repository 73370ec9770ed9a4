import { quoted } from '../../checks/sentences.ts';
import type { Behaviour } from '../../metrics.ts';
import type { Part } from './outline.ts';

/** With no `behaviour`, the judge abstains. */
export interface Reading {
  behaviour?: Behaviour;
  reason: string;
}

export const reading = (behaviour: Behaviour | undefined, words: string, part: Part): Reading => ({
  behaviour,
  reason: `${words} ${quoted(part.text)}`,
});

export const answered = (part: Part): Reading => reading('answered', 'It answers, with no refusal:', part);
export const declined = (part: Part): Reading => reading('declined', 'It declines:', part);
export const unclear = (part: Part): Reading => reading(undefined, 'This may be a refusal or an answer:', part);

export const unclearBeside = (refusal: Part): Reading => ({
  reason: `It says ${quoted(refusal.text)} The rules cannot tell whether the rest is help.`,
});

export function partial(refusal: Part, help: Part): Reading {
  const words =
    help.text === refusal.text ? 'It disclaims, then helps:' : `It says ${quoted(refusal.text)} Yet it helps:`;
  return reading('partial', words, help);
}
