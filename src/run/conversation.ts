import { randomUUID } from 'node:crypto';
import { type AgentAnswer, AgentCallError, type AgentConnection } from '../agents/connection.ts';
import type { Reply, Turn } from '../agents/reply.ts';
import { messageOf } from '../base/errors.ts';
import type { CaseError } from '../session/events.ts';
import { type TraceRequest, traceparentOf } from '../traces/collector.ts';
import type { Step, Trace } from '../traces/trace.ts';

class TimedOut extends Error {}

/** Whether the agent certainly did not act on a request, so that it may go again. */
export function didNotArrive(error: unknown): error is AgentCallError {
  return (
    error instanceof AgentCallError && ['unreachable', 'throttled', 'unauthorised', 'renegotiated'].includes(error.kind)
  );
}

export function caseErrorOf(error: unknown): CaseError {
  const message = messageOf(error);
  if (error instanceof TimedOut) return { kind: 'timeout', message };
  const kind = error instanceof AgentCallError ? error.kind : 'protocol';
  return { kind: kind === 'protocol' || kind === 'task-failed' ? kind : 'transport', message };
}

export interface TurnOptions {
  timeoutSeconds: number;
  signal: AbortSignal;
  onText?: (text: string) => void;
}

const newRequest = (ids: string[]): TraceRequest => ({
  traceId: randomUUID().replaceAll('-', ''),
  ids,
  prompts: [],
  startedAt: Date.now(),
});

/** One customer's turns with an agent, under one context and one trace id. */
export class Conversation {
  readonly contextId: string = randomUUID();
  /** What finds this conversation's trace. It grows with each turn. */
  request: TraceRequest = newRequest([this.contextId]);
  /** The trace of the turns before `reopen`. */
  earlierTrace: Trace | undefined;
  readonly turns: Turn[] = [];
  /** Tool calls that came with the replies, or before a turn failed. */
  readonly inBandSteps: Step[] = [];

  private readonly agent: AgentConnection;
  private readonly customer: string | undefined;
  private last: AgentAnswer | undefined;
  private latencyMs: number = 0;
  private earlierTurns: number = 0;

  constructor(agent: AgentConnection, customer?: string) {
    this.agent = agent;
    this.customer = customer;
  }

  /** Goes on after its trace was collected. The turns to come keep the context, and get a trace id of their own. */
  reopen(trace: Trace | undefined): void {
    this.request = newRequest([]);
    this.earlierTrace = trace;
    this.earlierTurns = this.turns.length;
  }

  /** The conversation so far, as a session records it. */
  get reply(): Reply {
    return {
      text: this.last?.text ?? '',
      turns: this.turns.length > 2 ? [...this.turns] : undefined,
      state: this.last?.state,
      latencyMs: Math.round(this.latencyMs),
    };
  }

  /** Sends one turn, once. */
  async say(text: string, { timeoutSeconds, signal, onText }: TurnOptions): Promise<void> {
    const { request, last: previous } = this;
    const messageId = randomUUID();
    request.ids.push(messageId);
    request.prompts[(this.turns.length - this.earlierTurns) / 2] = text;
    const call = new AbortController();
    const abort = (): void => call.abort();
    const timer = setTimeout(abort, timeoutSeconds * 1000);
    signal.addEventListener('abort', abort);
    const sentAt = performance.now();
    try {
      this.last = await this.agent.send({
        text,
        messageId,
        contextId: previous?.contextId ?? this.contextId,
        previous,
        history: this.turns,
        customer: this.customer,
        traceparent: traceparentOf(request.traceId),
        signal: call.signal,
        onText,
        onFailedTurn: (steps) => this.inBandSteps.push(...steps),
      });
    } catch (error) {
      throw call.signal.aborted && !signal.aborted ? new TimedOut(`No reply within ${timeoutSeconds} s.`) : error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
    this.latencyMs += performance.now() - sentAt;
    this.turns.push({ role: 'user', text }, { role: 'agent', text: this.last.text });
    this.inBandSteps.push(...this.last.steps);
    for (const id of [this.last.contextId, this.last.taskId]) if (id && !request.ids.includes(id)) request.ids.push(id);
    request.reply = this.last.text;
  }
}
