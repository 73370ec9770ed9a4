import type { Step } from '../traces/trace.ts';
import type { AgentProfile } from './profile.ts';
import type { REPLY_STATES, Turn } from './reply.ts';

export interface OutgoingMessage {
  text: string;
  messageId: string;
  /** The conversation's id, for endpoints that do not make their own as A2A agents do. */
  contextId: string;
  /** The agent's answer to the turn before, if there was one. */
  previous?: AgentAnswer;
  /** Earlier turns, for endpoints that keep no state. */
  history: readonly Turn[];
  /** Who is writing in. A2A agents get it as the message's `metadata.customer`. */
  customer?: string;
  traceparent: string;
  /** On abort the connection cancels the remote task, then rejects. */
  signal: AbortSignal;
  /** Called with all the text so far, as a reply streams in. */
  onText?: (text: string) => void;
  /** Called before a rejection, with the tool calls that had come in-band by then. */
  onFailedTurn?: (steps: Step[]) => void;
}

export interface AgentAnswer {
  text: string;
  state: (typeof REPLY_STATES)[number];
  contextId?: string;
  taskId?: string;
  /** Tool calls that came in-band, with the reply. */
  steps: Step[];
}

export type Send = (message: OutgoingMessage) => Promise<AgentAnswer>;

export interface AgentConnection {
  readonly profile: AgentProfile;
  /** What the user should know, such as a card's address that was not followed. */
  readonly notes: readonly string[];
  /** Sends one turn, once. Rejects with an `AgentCallError`. */
  send(message: OutgoingMessage): Promise<AgentAnswer>;
  /** Stops the agent too, if we started it. */
  close(): Promise<void>;
}

/**
 * The agent did not act on the request after `unreachable` (no connection was made), `throttled` (HTTP 429),
 * `unauthorised` (HTTP 401) or `renegotiated` (it does not know the method that its card promised, and the connection will
 * use another from now on). After any other kind it may have.
 */
export type CallFailure =
  | 'unreachable'
  | 'throttled'
  | 'unauthorised'
  | 'renegotiated'
  | 'transport'
  | 'protocol'
  | 'task-failed';

export class AgentCallError extends Error {
  readonly kind: CallFailure;
  readonly retryAfterMs: number | undefined;

  constructor(kind: CallFailure, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}
