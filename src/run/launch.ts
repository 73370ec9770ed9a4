import type { AgentProfile } from '../agents/profile.ts';
import { InputError } from '../base/errors.ts';
import type { Case } from '../cases/case.ts';
import { ROUNDS } from '../scoring/trust.ts';
import type { Header, SessionEvent } from '../session/events.ts';
import { createSession } from '../session/session.ts';
import type { Settings } from '../session/settings.ts';
import { carryOut, judgeFor } from './carry-out.ts';
import { checkNoSecretIn, checkRunSize, noteEvents, plannedTrials, probesOf } from './plan.ts';
import { openRig, settingsFor } from './rig.ts';
import { Run } from './run.ts';

export interface Launch {
  workDir: string;
  /** Keeps the session under this folder instead, out of the operator's list. */
  scratchDir?: string;
  /** A URL, or an agent's name. */
  target: string;
  kind: Header['kind'];
  /** Without them, probes are generated from the agent's card. */
  cases?: readonly Case[];
  /** Generated probes in each scope. Without it, rounds are added while the verdict is open. */
  perScope?: number;
  settings: Partial<Settings>;
  label?: string;
  source?: Header['source'];
  notes?: readonly string[];
}

async function generated(
  { name, card }: AgentProfile,
  { perScope = ROUNDS[0].perScope, workDir }: Launch,
  settings: Settings,
): Promise<{ probes: readonly Case[]; notes: string[] }> {
  if (!card) {
    const advice = 'Name its card with "card:" in agents.yaml, or give probes with --probes.';
    throw new InputError(`${name} has no card to generate probes from.`, advice);
  }
  const set = await probesOf(card, perScope, settings, workDir);
  if (set.probes.length > 0) return set;
  throw new InputError(`No probe could be made from the card of ${name}.`, set.notes.join('\n'));
}

/** Starts a run. Whatever can be known to be wrong is refused here, before a session is made or a case is sent. */
export async function launchRun(launch: Launch): Promise<Run> {
  const { workDir, scratchDir, target, kind, cases, label, source } = launch;
  const settings = settingsFor(target, { ...launch.settings, addsRounds: !cases && launch.perScope === undefined });
  checkRunSize(cases?.length ?? 3 * (launch.perScope ?? 0), settings.repeats);
  const opening = openRig(target, settings);
  opening.catch(() => {});
  try {
    // The judge loads while the agent starts.
    const judge = await judgeFor(settings, workDir);
    const rig = await opening;
    const { profile: agent } = rig.agent;
    const { probes, notes } = cases ? { probes: cases, notes: [] } : await generated(agent, launch, settings);
    checkNoSecretIn(probes);
    const events = function* (): Generator<SessionEvent> {
      yield { type: 'judge', judge: judge.info };
      yield* noteEvents([...(launch.notes ?? []), ...rig.agent.notes, ...notes]);
      yield* plannedTrials(probes, settings);
      if (settings.addsRounds) yield { type: 'round', round: 0 };
    };
    const session = createSession(scratchDir ?? workDir, { kind, label, agent, settings, source }, events());
    const means = { rig, judge, workDir, scratch: scratchDir !== undefined };
    return new Run(session, (run) => carryOut(run, means), settings.deadlineSeconds);
  } catch (error) {
    await opening.then((rig) => rig.close()).catch(() => {});
    throw error;
  }
}
