import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fingerprint } from '../../base/digest.ts';
import { InfrastructureError } from '../../base/errors.ts';
import { launchRun } from '../../run/launch.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import { cannotWrite } from '../../session/storage-errors.ts';
import type { Edit } from './clauses.ts';
import { type Rerun, experimentFolder } from './explanation.ts';
import type { Plan } from './plan.ts';

/** A rerun in which more calls than this fail says nothing about its prompt. */
const MOST_ERRORS = 0.25;

export interface RerunOptions {
  workDir: string;
  signal?: AbortSignal;
  /** Called as each rerun starts, with the edits that it undoes. */
  onStart?: (rerun: Pick<Rerun, 'role' | 'undone'>) => void;
  onRerun?: (rerun: Rerun) => void;
}

export class OutOfReruns extends Error {}

/** Sends the regressed cases again under altered prompts, each prompt once, and never more often than was stated. */
export class Reruns {
  readonly done: Rerun[] = [];

  private readonly sessions = new Map<string, Session>();
  private readonly baseline: Session;
  private readonly candidate: Session;
  private readonly plan: Plan;
  private readonly options: RerunOptions;

  constructor(baseline: Session, candidate: Session, plan: Plan, options: RerunOptions) {
    this.baseline = baseline;
    this.candidate = candidate;
    this.plan = plan;
    this.options = options;
  }

  /** The candidate with some edits undone. A confirmation is always apart from the rerun that suggested it. */
  async with(edits: readonly Edit[], role: Rerun['role']): Promise<Session> {
    const undone = this.plan.change.edits.flatMap((edit, at) => (edits.includes(edit) ? at : []));
    const key = `${undone.join()} ${role === 'confirmation'}`;
    const known = this.sessions.get(key);
    if (known) return known;
    if (this.done.length >= this.plan.mostReruns) throw new OutOfReruns();
    this.options.onStart?.({ role, undone });
    const session = await this.send(this.plan.change.promptWithout(edits));
    const rerun = {
      role,
      undone,
      calls: this.plan.callsARerun,
      trials: session.state.rows.length,
      passed: this.passes(session),
      session: relative(this.candidate.dir, session.dir),
    };
    this.sessions.set(key, session);
    this.done.push(rerun);
    this.options.onRerun?.(rerun);
    return session;
  }

  private passes({ state }: Session): number {
    const scorer = new Scorer(state);
    return state.rows.filter((row) => {
      const { marks } = scorer.score(row);
      return this.plan.targets.every(({ cases, metric }) => !cases.includes(row.caseId) || marks[metric]?.passed);
    }).length;
  }

  /** The prompt stays beside the reruns, so that they can be checked. It keeps the extension that the agent is used to. */
  private savePrompt(prompt: string, scratchDir: string): string {
    const path = join(scratchDir, `prompt-${fingerprint(prompt).slice(0, 10)}${this.plan.promptExtension}`);
    try {
      mkdirSync(scratchDir, { recursive: true });
      writeFileSync(path, prompt);
    } catch (error) {
      throw cannotWrite(path, error);
    }
    return path;
  }

  private async send(prompt: string): Promise<Session> {
    const { workDir, signal } = this.options;
    const { header, judge, toolMappings } = this.candidate.state;
    signal?.throwIfAborted();
    const scratchDir = experimentFolder(this.baseline, this.candidate);
    const run = await launchRun({
      workDir,
      scratchDir,
      target: header.agent.target ?? header.agent.name,
      kind: header.kind,
      cases: this.plan.cases,
      settings: {
        ...header.settings,
        judgeModel: judge?.model ?? header.settings.judgeModel,
        promptFile: this.savePrompt(prompt, scratchDir),
        repeats: this.plan.repeats,
        deadlineSeconds: undefined,
        baseline: undefined,
        stopEarly: false,
      },
    });
    const stop = (): void => run.stop();
    signal?.addEventListener('abort', stop);
    if (signal?.aborted) stop();
    const outcome = await run.finished.finally(() => signal?.removeEventListener('abort', stop));
    signal?.throwIfAborted();
    if (outcome === 'stopped')
      throw new InfrastructureError('The experiment was stopped.', 'Explain again to start over.');
    run.session.appendAll(toolMappings.values());
    return usable(run.session);
  }
}

function usable(session: Session): Session {
  const { rows } = session.state;
  const lost = rows.filter((row) => row.stage !== 'replied');
  if (lost.length <= MOST_ERRORS * rows.length) return session;
  throw new InfrastructureError(
    `${lost.length} of a rerun's ${rows.length} calls failed: ${lost[0]?.error?.message ?? 'they were not sent'}`,
    `Check the agent, and explain again. The rerun is in ${session.dir}.`,
  );
}
