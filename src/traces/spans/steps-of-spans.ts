import { isDeepStrictEqual } from 'node:util';
import { isFields } from '../json-values.ts';
import { inTimeOrder } from '../merge.ts';
import { messagesIn } from '../messages.ts';
import type { Step, StepOf } from '../trace.ts';
import { attribute, inputOf, outputOf } from './attributes.ts';
import { type Span, inTreeOrder, startOf } from './span.ts';
import { stepOfSpan } from './step-of-span.ts';

interface Node {
  span: Span;
  step: Step;
  /** The nearest steps beneath it that are not the framework's. */
  inner: Node[];
}

function treeOf(spans: readonly Span[], origin: number): Node[] {
  const holders = new Map<string | undefined, Node | undefined>();
  return inTreeOrder(spans).map((span) => {
    const node: Node = { span, step: stepOfSpan(span, origin), inner: [] };
    const holder = holders.get(span.parentId);
    if (node.step.kind !== 'framework') holder?.inner.push(node);
    holders.set(span.id, node.step.kind === 'framework' ? holder : node);
    return node;
  });
}

function demote(node: Node): void {
  const { id, parentId, startMs, durationMs } = node.step;
  node.step = { kind: 'framework', id, parentId, name: node.span.name, startMs, durationMs };
}

/** Makes one step of two records of a call. The outer one stays, and takes what only the inner one knows. */
function absorb(outer: Node, inner: Node): void {
  const known = Object.entries(outer.step).filter(([, value]) => value !== undefined);
  outer.step = { ...inner.step, ...Object.fromEntries(known), parentId: outer.step.parentId };
  demote(inner);
}

function repeats(outer: Node, inner: Node): boolean {
  const [a, b] = [outer.step, inner.step];
  if (a.kind === 'model') return b.kind === 'model';
  if (a.kind === 'retrieval')
    return b.kind === 'retrieval' && a.query === b.query && isDeepStrictEqual(a.documents, b.documents);
  if (a.kind !== 'tool' || b.kind !== 'tool' || a.name !== b.name) return false;
  const [outerId, innerId] = [outer, inner].map(({ span }) => attribute(span, 'gen_ai.tool.call.id'));
  if (outerId !== undefined && innerId !== undefined) return outerId === innerId;
  return !isFields(a.arguments) || !isFields(b.arguments) || isDeepStrictEqual(a.arguments, b.arguments);
}

/** A framework and the SDK beneath it often both record one call. */
function foldNestedRepeats(nodes: readonly Node[]): void {
  for (const node of nodes.toReversed()) {
    const [repeat, ...more] = node.inner.filter((inner) => repeats(node, inner));
    if (repeat && more.length === 0) absorb(node, repeat);
    // Around several model calls, it is a loop and no call itself.
    else if (repeat && node.step.kind === 'model') demote(node);
  }
}

/** Two instrumentations that do not know of each other record one model call side by side. */
function foldOverlappingRepeats(nodes: readonly Node[]): void {
  const lastWithOutput = new Map<string, Node>();
  for (const node of nodes.toSorted((a, b) => a.span.start - b.span.start)) {
    if (node.step.kind !== 'model' || !node.step.output) continue;
    const outer = lastWithOutput.get(node.step.output);
    if (outer && outer.span.name !== node.span.name && outer.span.end >= node.span.end) absorb(outer, node);
    else lastWithOutput.set(node.step.output, node);
  }
}

/** Tools that have no span, yet ran: a model asked for them, and a later model call was given their result. */
function untracedTools(nodes: readonly Node[]): StepOf<'tool'>[] {
  const traced = new Set(nodes.flatMap(({ step }) => (step.kind === 'tool' ? [step.name] : [])));
  const models = nodes.filter(({ step }) => step.kind === 'model');
  const asked = models.flatMap((node) =>
    messagesIn(outputOf(node.span)).flatMap(({ calls }) =>
      calls.filter(({ name }) => !traced.has(name)).map((call) => ({ call, by: node.step })),
    ),
  );
  if (asked.length === 0) return [];
  const given = models.flatMap(({ span }) => messagesIn(inputOf(span)).flatMap((message) => message.answers));
  const answers = new Map(given.map((answer) => [answer.callId ?? answer.name, answer]));
  return asked.flatMap(({ call, by }, at) => {
    const answer = answers.get(call.callId) ?? answers.get(call.name);
    if (answer === undefined) return [];
    const place = { id: `${by.id}.${at}`, parentId: by.parentId, startMs: (by.startMs ?? 0) + (by.durationMs ?? 0) };
    return [
      {
        kind: 'tool',
        ...place,
        name: call.name,
        arguments: call.arguments,
        result: answer.result,
        error: answer.error,
      },
    ];
  });
}

/** One step a span, in time order, with each call counted once. */
export function stepsOfSpans(spans: readonly Span[], origin: number = startOf(spans)): Step[] {
  const nodes = treeOf(spans, origin);
  foldNestedRepeats(nodes);
  foldOverlappingRepeats(nodes);
  return inTimeOrder([...nodes.map((node) => node.step), ...untracedTools(nodes)]);
}
