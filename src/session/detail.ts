import type { Reply } from '../agents/reply.ts';
import type { Case } from '../cases/case.ts';
import type { Verdicts } from '../scoring/verdict.ts';
import type { Trace } from '../traces/trace.ts';
import type { EventOf, SessionEvent } from './events.ts';
import type { Row } from './state.ts';

/** A row's texts, read from the log when they are needed. */
export interface CaseDetail {
  /** With the scope that it has now. */
  case: Case;
  dispatch?: EventOf<'dispatched'>;
  reply?: Reply;
  trace?: Trace;
  /** By judge id. */
  verdicts: Record<string, Verdicts>;
}

export function detailOf(row: Row, [planned, ...events]: readonly SessionEvent[]): CaseDetail {
  if (planned?.type !== 'planned') throw new Error("The session's log was rewritten while it was open.");
  const detail: CaseDetail = {
    case: Object.assign(planned.case, { scope: row.scope, slice: row.slice }),
    verdicts: {},
  };
  for (const event of events) {
    if (event.type === 'dispatched') detail.dispatch = event;
    else if (event.type === 'replied') detail.reply = event.reply;
    else if (event.type === 'requeued') [detail.reply, detail.trace, detail.verdicts] = [undefined, undefined, {}];
    else if (event.type === 'traced') [detail.trace, detail.verdicts] = [event.trace, {}];
    else if (event.type === 'judged') detail.verdicts[event.judge] = event.verdicts;
  }
  return detail;
}
