import { setImmediate as yieldTurn, setTimeout as sleep } from 'node:timers/promises';
import { InfrastructureError } from '../base/errors.ts';
import { count } from '../base/wording.ts';
import { type BatchResult, type Batches, openBatches } from '../models/anthropic-batches.ts';
import type { StructuredRequest } from '../models/model.ts';
import { type JudgeOptions, judgeInfoOf } from '../scoring/create-judge.ts';
import type { Assessment, JudgeInfo } from '../scoring/judge.ts';
import { type JudgeCall, ModelJudge } from '../scoring/model-judge/model-judge.ts';
import type { SessionEvent } from '../session/events.ts';
import type { Session } from '../session/session.ts';
import { type Row, hasReply } from '../session/state.ts';

// Far below the API's 100,000 requests and 256 MB, as a batch is held in memory while it is sent or read.
const REQUESTS_A_BATCH = 5000;
const CHARACTERS_A_BATCH = 16_000_000;
const MOST_SUBMISSIONS = 3;
const FIRST_POLL_MS = 250;
const LONGEST_POLL_MS = 60_000;

export interface BatchProgress {
  /** Replies with this judge's verdicts, of `total`. */
  judged: number;
  total: number;
  /** Batches that the provider is still working on. */
  waiting: number;
}

export interface BatchOptions extends JudgeOptions {
  signal?: AbortSignal;
  onProgress?: (progress: BatchProgress) => void;
}

/** The log holds all of its state: which batches are open, and which rows have verdicts. A request's id is its row's place. */
class BatchJudging {
  private readonly session: Session;
  private readonly options: BatchOptions;
  private readonly batches: Batches;
  private readonly judge: ModelJudge;
  private readonly info: JudgeInfo;

  constructor(session: Session, options: BatchOptions) {
    this.session = session;
    this.options = options;
    this.batches = openBatches(options.model);
    this.judge = new ModelJudge(options);
    this.info = judgeInfoOf(options.model, this.judge.rubricVersion);
  }

  async run(): Promise<void> {
    await this.collectOpenBatches();
    for (let submissions = 0; submissions < MOST_SUBMISSIONS && (await this.submitUnjudged()); submissions++) {
      await this.collectOpenBatches();
    }
    this.record(this.assessedWithoutCall());
    const { judged, total } = this.report();
    if (judged === total) return;
    throw new InfrastructureError(
      `${count(total - judged, 'reply', 'replies')} came back unjudged from ${MOST_SUBMISSIONS} batches.`,
      'The other verdicts are saved. Run the same command again, or without --batch.',
    );
  }

  private isUnjudged(row: Row): boolean {
    return hasReply(row) && row.marks[this.info.id] === undefined;
  }

  private prepare(row: Row | undefined, readCache?: boolean): Assessment | JudgeCall | undefined {
    if (row === undefined || !this.isUnjudged(row)) return undefined;
    const { case: asked, reply, trace } = this.session.detail(row);
    return (
      reply && this.judge.prepare({ agent: this.session.state.header.agent, case: asked, reply, trace }, readCache)
    );
  }

  private openBatchIds(): string[] {
    return [...this.session.state.openBatches].filter(([, judge]) => judge === this.info.id).map(([id]) => id);
  }

  /** Gives whether there was anything to submit. */
  private async submitUnjudged(): Promise<boolean> {
    const requests = new Map<string, StructuredRequest<unknown>>();
    let characters = 0;
    const submit = async (): Promise<void> => {
      const batchId = await this.batches.submit(requests);
      this.session.append({ type: 'batch', batchId, judge: this.info.id, collected: false });
      requests.clear();
      characters = 0;
    };
    for (const [place, row] of this.session.state.rows.entries()) {
      if (place % 500 === 0) await yieldTurn(undefined, { signal: this.options.signal });
      const call = this.prepare(row);
      if (call === undefined || !('request' in call)) continue;
      requests.set(`row-${place}`, call.request);
      characters += call.request.system.length + call.request.prompt.length;
      if (requests.size === REQUESTS_A_BATCH || characters >= CHARACTERS_A_BATCH) await submit();
    }
    if (requests.size > 0) await submit();
    return this.openBatchIds().length > 0;
  }

  private async collectOpenBatches(): Promise<void> {
    const { signal } = this.options;
    for (let pollMs = FIRST_POLL_MS; ; pollMs = Math.min(LONGEST_POLL_MS, pollMs * 1.5)) {
      for (const batchId of this.openBatchIds()) {
        const results = await this.batches.results(batchId, signal);
        if (results === 'processing') continue;
        if (results !== 'gone') this.record(this.assessedIn(results));
        else
          this.session.append({ type: 'note', text: `The provider no longer had ${batchId}, so it was sent again.` });
        this.session.append({ type: 'batch', batchId, judge: this.info.id, collected: true });
      }
      if (this.report().waiting === 0) return;
      await sleep(pollMs, undefined, { signal });
    }
  }

  private *assessedIn(results: readonly BatchResult[]): Generator<SessionEvent> {
    for (const result of results) {
      const row = this.session.state.rows[Number(result.id.replace('row-', ''))];
      // Not from the cache: this answer was paid for, and its cost belongs in the log.
      const call = this.prepare(row, false);
      if (!row || !call || !('request' in call)) continue;
      const answer = result.read(call.request.schema);
      if (answer) yield this.judgedEvent(row, call.conclude(answer));
    }
  }

  private *assessedWithoutCall(): Generator<SessionEvent> {
    for (const row of this.session.state.rows) {
      const prepared = this.prepare(row);
      if (prepared && 'verdicts' in prepared) yield this.judgedEvent(row, prepared);
    }
  }

  private judgedEvent({ caseId, trial }: Row, assessment: Assessment): SessionEvent {
    return { type: 'judged', caseId, trial, judge: this.info.id, ...assessment };
  }

  /** The judge takes over only with its first verdicts, so the session keeps its figures while a batch waits. */
  private record(events: Iterable<SessionEvent>): void {
    if (this.session.state.judge?.id !== this.info.id) this.session.append({ type: 'judge', judge: this.info });
    this.session.appendAll(events);
  }

  private report(): BatchProgress {
    const replied = this.session.state.rows.filter(hasReply);
    const judged = replied.filter((row) => !this.isUnjudged(row)).length;
    const progress = { judged, total: replied.length, waiting: this.openBatchIds().length };
    this.options.onProgress?.(progress);
    return progress;
  }
}

/**
 * Judges a session's replies through Message Batches, with the verdicts that live judging gives. After `stopped`, or a
 * kill, the same call takes up the batches that were already sent.
 */
export async function judgeInBatches(session: Session, options: BatchOptions): Promise<'complete' | 'stopped'> {
  const judging = new BatchJudging(session, options);
  const unlock = session.lock();
  try {
    await judging.run();
    return 'complete';
  } catch (error) {
    if (options.signal?.aborted && !(error instanceof InfrastructureError)) return 'stopped';
    throw error;
  } finally {
    unlock();
  }
}
