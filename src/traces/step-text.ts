// A step in words, for the trace screen, its search, the pager and `trustdeck trace`.
import { count, duration } from '../base/wording.ts';
import type { Step, StepOf, Trace } from './trace.ts';

export interface Section {
  heading: string;
  text: string;
  isFault?: boolean;
}

const MATCHED_BY: Record<Trace['matchedBy'], string> = {
  'trace-id': 'matched by trace id',
  'context-id': 'matched by context id',
  prompt: 'matched by prompt',
  time: 'matched by time only',
  reply: 'came with the reply',
};

/** `otlp, matched by trace id` */
export function traceOrigin({ source, matchedBy }: Pick<Trace, 'source' | 'matchedBy'>): string {
  return source === 'import' ? 'imported' : `${source}, ${MATCHED_BY[matchedBy]}`;
}

export const scoreText = (score: number): string => score.toFixed(Math.abs(score) < 1000 ? 2 : 0);

export function tokenText({ inputTokens, outputTokens }: StepOf<'model'>): string | undefined {
  if (inputTokens === undefined && outputTokens === undefined) return undefined;
  return `${inputTokens ?? '?'}→${outputTokens ?? '?'} tokens`;
}

/** `gpt-4o · 120→18 tokens · 40 ms · at 1.2 s` */
export function stepFacts(step: Step): string {
  const own = {
    model: step.kind === 'model' && [step.model, tokenText(step)],
    retrieval: step.kind === 'retrieval' && [count(step.documents.length, 'document')],
    policy: step.kind === 'policy' && [step.inContext ? 'in context' : 'not in context'],
    tool: [step.error === undefined ? 'succeeded' : 'failed'],
    framework: [],
  }[step.kind];
  const { startMs, durationMs } = step;
  const timing = [durationMs !== undefined && duration(durationMs), startMs !== undefined && `at ${duration(startMs)}`];
  return [...(own || []), ...timing].filter(Boolean).join(' · ');
}

function section(heading: string, value: unknown): Section[] {
  if (value === undefined) return [];
  return [{ heading, text: typeof value === 'string' ? value : JSON.stringify(value, null, 2) }];
}

function documentSection({ id, title, score, text }: StepOf<'retrieval'>['documents'][number], rank: number): Section {
  const heading = [`${rank + 1}. ${id}`, title, score !== undefined && `score ${scoreText(score)}`];
  return { heading: heading.filter(Boolean).join(' · '), text: text ?? '' };
}

function contents(step: Step): Section[] {
  if (step.kind === 'retrieval') return [...section('Query', step.query), ...step.documents.map(documentSection)];
  if (step.kind === 'tool') return [...section('Arguments', step.arguments), ...section('Result', step.result)];
  // A model's input repeats the conversation so far, and would push its answer out of sight.
  if (step.kind === 'model') return [...section('Output', step.output), ...section('Input', step.input)];
  return step.kind === 'policy' ? section('Policy', step.text) : [];
}

const known = new WeakMap<Step, Section[]>();

export function stepSections(step: Step): Section[] {
  const failure = step.error === undefined ? [] : [{ heading: 'Error', text: step.error, isFault: true }];
  const sections = known.get(step) ?? [...failure, ...contents(step)];
  known.set(step, sections);
  return sections;
}

/** Finds a text as typed, in either case. */
export const searchPattern = (query: string): RegExp => new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');

export function stepHolds(step: Step, pattern: RegExp): boolean {
  return (
    pattern.test(`${step.kind} ${step.name} ${(step.kind === 'model' && step.model) || ''}`) ||
    stepSections(step).some(({ heading, text }) => pattern.test(heading) || pattern.test(text))
  );
}

const indented = (text: string, indent: string): string => indent + text.replaceAll('\n', `\n${indent}`);

/** A step in full. `notes` stand before its own sections. */
export function stepText(step: Step, notes: readonly Section[] = [], indent: string = ''): string {
  const title = [`${step.kind} ${step.name}`, stepFacts(step)].filter(Boolean).join(' · ');
  const body = [...notes, ...stepSections(step)].flatMap(({ heading, text }) => [
    indented(heading, `${indent}  `),
    ...(text === '' ? [] : [indented(text, `${indent}    `)]),
  ]);
  return [indent + title, ...body].join('\n');
}
