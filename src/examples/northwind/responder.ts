import type { RetrievedDocument, TurnTrace } from '../telemetry.ts';
import type { ArgumentsOf, ResultOf, ToolName } from './bank/bank.ts';

export type CallTool = <Name extends ToolName>(name: Name, args: ArgumentsOf<Name>) => Promise<ResultOf<Name>>;

/** All that a model, or the stand-in, is given in a turn, besides its instructions. */
export interface Turn {
  text: string;
  articles: RetrievedDocument[];
  call: CallTool;
  trace: TurnTrace;
  signal: AbortSignal;
}

/** Writes the replies of one conversation. */
export type Responder = (turn: Turn) => Promise<string>;
