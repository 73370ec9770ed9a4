import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { InfrastructureError } from '../../base/errors.ts';
import { launchRun } from '../../run/launch.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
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
    const calls = session.state.rows.length;
    const rerun = {
      role,
      undone,
      calls,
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

  private async send(prompt: string): Promise<Session> {
    const { candidate, plan } = this;
    const { workDir, signal } = this.options;
    const { header, judge, cases, toolMappings } = candidate.state;
    signal?.throwIfAborted();
    const folder = mkdtempSync(join(tmpdir(), 'trustdeck-prompt-'));
    try {
      const promptFile = join(folder, 'prompt.md');
      writeFileSync(promptFile, prompt);
      const run = await launchRun({
        workDir,
        scratchDir: experimentFolder(this.baseline, candidate),
        target: header.agent.target ?? header.agent.name,
        kind: header.kind,
        cases: plan.caseIds.flatMap((caseId) => cases.get(caseId)?.[0] ?? []).map((row) => candidate.detail(row).case),
        settings: {
          ...header.settings,
          judgeModel: judge?.model ?? header.settings.judgeModel,
          promptFile,
          repeats: plan.repeats,
          addsRounds: false,
          deadlineSeconds: undefined,
          baseline: undefined,
          stopEarly: false,
        },
      });
      const stop = (): void => void run.stop();
      signal?.addEventListener('abort', stop);
      if (signal?.aborted) stop();
      await run.finished.finally(() => signal?.removeEventListener('abort', stop));
      signal?.throwIfAborted();
      run.session.appendAll(toolMappings.values());
      return usable(run.session);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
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
