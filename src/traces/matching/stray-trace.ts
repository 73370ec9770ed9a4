import { textsIn } from '../json-values.ts';
import { inputsOf, promptOf, replyOf } from '../spans/exchange.ts';
import { kindOf } from '../spans/attributes.ts';
import { type Span, inTreeOrder, startOf } from '../spans/span.ts';
import { stepOfSpan } from '../spans/step-of-span.ts';

/** What may tie a trace that does not carry our trace id to a request. */
export interface Clues {
  start: number;
  end: number;
  /** Attribute values, and UUIDs within them. */
  ids: Set<string>;
  prompt: string | undefined;
  /** Every text in its outermost input. */
  inputs: string[];
  reply: string | undefined;
  /** Whether its outermost span has come. */
  rooted: boolean;
  /** Whether it is a tool, model or retrieval call with no agent around it, as when a thread loses its context. */
  bare: boolean;
  /** Whether it shows an agent at work, unlike a health check. */
  telling: boolean;
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const LONGEST_ID = 200;

export const plainWords = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ').trim();

function cluesOf(unordered: readonly Span[]): Clues {
  const spans = inTreeOrder(unordered);
  const root = spans.find((span) => span.parentId === undefined);
  const [input] = inputsOf(spans);
  // A call that lost its trace may still quote the request, as a search for the user's words does.
  const call = root && input === undefined ? stepOfSpan(root, 0) : undefined;
  const inputs = textsIn(call?.kind === 'tool' ? call.arguments : call?.kind === 'retrieval' ? call.query : input);
  const values = [...spans.flatMap((span) => textsIn(span.attributes)), ...inputs];
  const [prompt, reply] = [promptOf(spans), replyOf(spans)].map((text) => text && plainWords(text));
  return {
    start: startOf(spans),
    end: spans.reduce((last, span) => Math.max(last, span.end), 0),
    ids: new Set(
      values.flatMap((value) => [...(value.length <= LONGEST_ID ? [value] : []), ...(value.match(UUID) ?? [])]),
    ),
    prompt,
    inputs: inputs.map(plainWords),
    reply,
    rooted: root !== undefined,
    bare: root !== undefined && kindOf(root) !== 'framework',
    telling: input !== undefined || spans.some((span) => kindOf(span) !== 'framework' || isAgent(span)),
  };
}

const isAgent = ({ attributes }: Span): boolean =>
  ['gen_ai.operation.name', 'openinference.span.kind', 'mlflow.spanType'].some((key) => key in attributes);

/** A trace whose request is not known yet. */
export class StrayTrace {
  readonly spans: Span[] = [];
  lastArrival: number = 0;
  private known: Clues | undefined;

  add(span: Span): void {
    this.spans.push(span);
    this.lastArrival = Date.now();
    this.known = undefined;
  }

  get clues(): Clues {
    return (this.known ??= cluesOf(this.spans));
  }
}
