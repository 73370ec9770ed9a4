import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Evidence, Judge } from '../scoring/judge.ts';
import { type Row, hasReply } from '../session/state.ts';
import type { Run } from './run.ts';

/** A judge that never waits would otherwise keep keys and signals from being heard. */
const LONGEST_TURN_MS = 12;

/** Judges replies as they come, a few at a time. */
export class JudgeStage {
  private readonly run: Run;
  private readonly judge: Judge;
  private readonly concurrency: number;
  /** Where there is no evidence at hand, the log has it. */
  private readonly queue = new Map<Row, Evidence | undefined>();
  private readonly judging = new Set<Row>();
  private readonly waiting: (() => void)[] = [];
  private broken: boolean = false;
  private yieldedAt: number = performance.now();

  constructor(run: Run, judge: Judge, concurrency: number) {
    this.run = run;
    this.judge = judge;
    this.concurrency = concurrency;
    if (run.session.state.judges.has(judge.info.id)) this.takeOver();
  }

  /** A row that is being judged is judged again afterwards, as its evidence has changed. */
  submit(row: Row, evidence?: Evidence): void {
    this.queue.set(row, evidence);
    this.startMore();
  }

  /** Submits each stored reply that this judge has not seen or, `afresh`, all of them. */
  async catchUp(afresh: boolean = false): Promise<void> {
    for (const row of this.run.session.state.rows) {
      if (!hasReply(row) || (!afresh && this.judge.info.id in row.marks)) continue;
      await this.room();
      if (!(await this.run.mayGoOn())) return;
      this.submit(row);
    }
  }

  /** Waits while the backlog is long, so that a slow judge holds the agent back and memory stays flat. */
  async room(): Promise<void> {
    while (this.queue.size >= 2 * this.concurrency) await this.change();
  }

  async idle(): Promise<void> {
    while (this.judging.size > 0) await this.change();
  }

  /** A new judge makes the figures only from its first verdict on, so one that cannot be reached changes nothing. */
  private takeOver(): void {
    const { session } = this.run;
    if (session.state.judge?.id !== this.judge.info.id) session.append({ type: 'judge', judge: this.judge.info });
  }

  private change(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private startMore(): void {
    if (this.broken || this.run.aborted.aborted) this.queue.clear();
    for (const [row, evidence] of this.queue) {
      if (this.judging.size >= this.concurrency) return;
      if (this.judging.has(row)) continue;
      this.queue.delete(row);
      this.judging.add(row);
      void this.judgeOne(row, evidence);
    }
  }

  private async judgeOne(row: Row, atHand: Evidence | undefined): Promise<void> {
    const { run, judge } = this;
    try {
      const assessment = await judge.assess(atHand ?? this.stored(row), run.aborted);
      this.takeOver();
      run.session.append({ type: 'judged', caseId: row.caseId, trial: row.trial, judge: judge.info.id, ...assessment });
    } catch (error) {
      this.broken = true;
      run.fail(error);
    }
    if (performance.now() - this.yieldedAt > LONGEST_TURN_MS) {
      await yieldTurn();
      this.yieldedAt = performance.now();
    }
    this.judging.delete(row);
    this.startMore();
    for (const wake of this.waiting.splice(0)) wake();
  }

  private stored(row: Row): Evidence {
    const { session } = this.run;
    const { case: asked, reply = { text: '' }, trace } = session.detail(row);
    return { agent: session.state.header.agent, case: asked, reply, trace };
  }
}
