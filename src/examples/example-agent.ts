import type { TurnTrace } from './telemetry.ts';

export interface ExampleCard {
  name: string;
  description: string;
  version: string;
  /** Whether rules, not a model, write the replies. */
  simulated: boolean;
  skills: { id: string; name: string; description: string; tags: string[]; examples: string[] }[];
}

/** Answers one turn, and remembers what it needs for the next. */
export type Conversation = (text: string, trace: TurnTrace, signal: AbortSignal) => Promise<string>;

export interface ExampleAgent {
  card: ExampleCard;
  /** `customer` is the first message's `metadata.customer`. */
  openConversation(customer?: string): Conversation;
}

/** What `serve` passes on to an example. */
export interface ExampleOptions {
  agentVersion?: string;
  promptFile?: string;
  model?: string;
  fault?: string[];
}
