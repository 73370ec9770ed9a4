import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentCallError } from '../agents/connection.ts';
import { InfrastructureError } from '../base/errors.ts';
import type { Case } from '../cases/case.ts';
import { AdaptiveLimit } from '../models/adaptive-limit.ts';
import { type SessionEvent, repliedEvent, tracedEvent } from '../session/events.ts';
import type { Row } from '../session/state.ts';
import { withEarlierSteps, withInBandSteps, withLateSteps } from '../traces/merge.ts';
import type { Trace } from '../traces/trace.ts';
import { Conversation, caseErrorOf, didNotArrive } from './conversation.ts';
import type { JudgeStage } from './judge-stage.ts';
import { Outage } from './outage.ts';
import type { Rig } from './rig.ts';
import type { Run } from './run.ts';

/** How often a request that did not arrive is tried again, by the reason. */
const RETRIES: Record<string, number> = { unreachable: 4, throttled: 10, renegotiated: 3 };
const FIRST_WAIT_MS = 200;
const NOTED_WAIT_MS = 3000;
const LONGEST_WAIT_MS = 60_000;

const ADVICE: Record<string, string> = {
  unreachable: 'Check that the agent is running.',
  throttled: 'Wait for its rate limit to ease.',
  unauthorised: 'Check its headers in agents.yaml, and the variables that they name.',
};

/** Sends a session's planned trials to the agent, and hands each reply to the judge once its trace is in. */
export class AgentStage {
  private readonly run: Run;
  private readonly rig: Rig;
  private readonly judging: JudgeStage;
  private readonly held: Conversation | undefined;
  private readonly limit = new AdaptiveLimit();
  private readonly outage = new Outage();
  private readonly collecting = new Set<Promise<void>>();

  /** A ticket's turns go into the conversation that it holds open. Otherwise each trial has its own. */
  constructor(run: Run, rig: Rig, judging: JudgeStage, held?: Conversation) {
    this.held = held;
    this.run = run;
    this.rig = rig;
    this.judging = judging;
  }

  async sendPlanned(): Promise<void> {
    const { run } = this;
    const { concurrency, stopEarly } = run.session.state.header.settings;
    const rows = run.session.state.rows.values();
    const work = async (): Promise<void> => {
      for (const row of rows) {
        if (row.stage !== 'planned') continue;
        // A run that may stop early saves nothing if it gets far ahead of its traces.
        while (stopEarly && this.collecting.size >= concurrency) await Promise.race(this.collecting);
        await this.judging.room();
        await this.outage.passed(run.halted).catch((error: unknown) => run.fail(error));
        if (!(await run.mayGoOn())) return;
        if (!row.struck) await this.sendTrial(row).catch((error: unknown) => run.fail(error));
      }
    };
    await Promise.all(Array.from({ length: concurrency }, work));
    await Promise.all(this.collecting);
  }

  private async sendTrial(row: Row): Promise<void> {
    const { run, rig } = this;
    const asked = run.session.detail(row).case;
    const conversation = this.held ?? new Conversation(rig.agent, asked.customer);
    const ref = { caseId: row.caseId, trial: row.trial };
    rig.collector?.expect(conversation.request, (late) => this.addLateSteps(row, late));
    let outcome: SessionEvent | undefined;
    try {
      const said = conversation.turns.length / 2;
      if (said > 0) this.logDispatch(row, conversation);
      for (const text of [asked.prompt, ...(asked.followUps ?? [])].slice(said))
        await this.sendTurn(row, conversation, text);
      outcome = repliedEvent(asked, row.trial, conversation.reply);
      this.outage.observe();
    } catch (error) {
      this.outage.observe(error);
      if (error instanceof InfrastructureError) run.fail(error);
      // A call that we cut off ourselves stays `sent`, for the next resume to settle.
      const agentsFault = row.stage === 'sent' && !run.aborted.aborted && !(error instanceof InfrastructureError);
      if (agentsFault) outcome = { type: 'failed', ...ref, error: caseErrorOf(error) };
    }
    conversation.request.endedAt = Date.now();
    const inBand = withInBandSteps(undefined, conversation.inBandSteps);
    try {
      // The steps go first, so that a torn write cannot leave the reply without them.
      if (outcome) run.session.append(...(inBand ? [tracedEvent(ref, inBand)] : []), outcome);
    } finally {
      run.track(row);
      if (row.stage !== 'replied') rig.collector?.abandon(conversation.request);
    }
    if (row.stage !== 'replied') return;
    const collected: Promise<void> = this.judgeOnceTraced(row, asked, conversation, inBand)
      .catch((error: unknown) => run.fail(error))
      .finally(() => this.collecting.delete(collected));
    this.collecting.add(collected);
  }

  private logDispatch({ caseId, trial }: Row, { contextId, request: { traceId } }: Conversation): void {
    this.run.session.append({ type: 'dispatched', caseId, trial, at: Date.now(), traceId, contextId });
  }

  /** Only a request that did not arrive goes again. The log says `dispatched` for as long as it may have. */
  private async sendTurn(row: Row, conversation: Conversation, text: string): Promise<void> {
    const { run } = this;
    const ref = { caseId: row.caseId, trial: row.trial };
    const opens = conversation.turns.length === 0;
    const { timeoutSeconds } = run.session.state.header.settings;
    for (let retries = 0; ; retries++) {
      const startedAt = await this.limit.enter(opens ? run.halted : run.aborted);
      let refusal: AgentCallError;
      try {
        if (opens) {
          if (!(await run.mayGoOn())) throw new Error('The run has stopped.');
          this.logDispatch(row, conversation);
        }
        run.track(row, '');
        await conversation.say(text, { timeoutSeconds, signal: run.aborted, onText: (soFar) => run.track(row, soFar) });
        return this.limit.raise();
      } catch (error) {
        if (!didNotArrive(error)) throw error;
        refusal = error;
        if (refusal.kind === 'throttled') this.limit.lower(startedAt, 0);
      } finally {
        this.limit.leave();
      }
      if (opens) run.session.append({ type: 'requeued', ...ref, reason: refusal.message });
      if (retries >= (RETRIES[refusal.kind] ?? 0))
        throw opens ? new InfrastructureError(refusal.message, ADVICE[refusal.kind]) : refusal;
      if (refusal.kind === 'renegotiated') continue;
      const waitMs = Math.min(LONGEST_WAIT_MS, Math.max(refusal.retryAfterMs ?? 0, FIRST_WAIT_MS * 2 ** retries));
      if (waitMs >= NOTED_WAIT_MS) this.noteWait(refusal);
      await sleep(waitMs, undefined, { signal: opens ? run.halted : run.aborted });
    }
  }

  private noteWait({ kind }: AgentCallError): void {
    const text = `The agent was ${kind === 'throttled' ? 'limiting its rate (HTTP 429)' : 'out of reach'}, so the run waited.`;
    if (!this.run.session.state.notes.includes(text)) this.run.session.append({ type: 'note', text });
  }

  private async judgeOnceTraced(row: Row, asked: Case, conversation: Conversation, inBand?: Trace): Promise<void> {
    const { session, aborted } = this.run;
    const { collector } = this.rig;
    const collected = collector && (await collector.collect(conversation.request, aborted));
    const exported = collected && withEarlierSteps(conversation.earlierTrace, collected);
    const trace = exported ? withInBandSteps(exported, conversation.inBandSteps) : inBand;
    if (exported && trace) session.append(tracedEvent(row, trace));
    this.judging.submit(row, { agent: session.state.header.agent, case: asked, reply: conversation.reply, trace });
  }

  private addLateSteps(row: Row, late: Trace): void {
    const { session } = this.run;
    try {
      session.append(tracedEvent(row, withLateSteps(session.detail(row).trace, late)));
      if (row.stage === 'replied') this.judging.submit(row);
    } catch (error) {
      this.run.fail(error);
    }
  }
}
