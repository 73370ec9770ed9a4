import { count } from '../../src/base/wording.ts';
import { scoreText, tokenText } from '../../src/traces/step-text.ts';
import type { Step, StepOf } from '../../src/traces/trace.ts';
import { type Line, joined, span } from '../kit/line.ts';

/** More than any terminal's line holds. */
const LONGEST = 400;
const MOST_ITEMS = 12;

const oneLine = (text: string): string => text.slice(0, LONGEST).replace(/\s+/g, ' ').trim();

/** The start of a value on one line. Its cost does not grow with the value's size. */
export function glimpse(value: unknown, depth: number = 0): string {
  if (typeof value === 'string') return oneLine(value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  if (depth >= 2) return `${open}…${close}`;
  const items = Array.isArray(value)
    ? value.slice(0, MOST_ITEMS).map((item) => glimpse(item, depth + 1))
    : Object.entries(value)
        .slice(0, MOST_ITEMS)
        .map(([key, item]) => `${oneLine(key)}: ${glimpse(item, depth + 1)}`);
  return depth === 0 && !Array.isArray(value) ? items.join(', ') : `${open}${items.join(', ')}${close}`;
}

function foundText({ documents }: StepOf<'retrieval'>): string {
  const ranked = documents
    .slice(0, MOST_ITEMS)
    .map(({ id, score }) => (score === undefined ? oneLine(id) : `${oneLine(id)} ${scoreText(score)}`));
  return [...ranked, ...(documents.length > MOST_ITEMS ? [count(documents.length, 'document')] : [])].join(', ');
}

/** What a step did, in a line. What matters most comes first, as the line may be cut. */
export function stepSummary(step: Step): Line {
  const failure = step.error !== undefined && [span(`✘ ${oneLine(step.error)}`, 'bad')];
  const words = (...parts: (Line | false | undefined)[]): Line => joined(parts, ' ');
  const aside = (text: string | undefined): Line | undefined => (text ? [span(text, 'dim')] : undefined);
  if (step.kind === 'retrieval') return failure || [foundText(step) || span('nothing found', 'warn')];
  if (step.kind === 'policy') return [step.inContext ? 'in context' : span('✘ not in context', 'bad')];
  if (step.kind === 'tool') return words([oneLine(step.name)], failure, aside(glimpse(step.arguments)));
  if (step.kind === 'framework') return words(aside(oneLine(step.name)), failure);
  return words([oneLine(step.model ?? step.name)], failure, aside(tokenText(step)), aside(glimpse(step.output)));
}
