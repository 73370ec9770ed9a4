import { connectAgent } from '../agents/connect.ts';
import type { AgentConnection } from '../agents/connection.ts';
import { atVersion, resolveAgent } from '../agents/registry.ts';
import { type Settings, settingsWith } from '../session/settings.ts';
import type { TraceCollector } from '../traces/collector.ts';

/** An agent, and what listens for its traces. */
export interface Rig {
  agent: AgentConnection;
  collector: TraceCollector | undefined;
  close(): Promise<void>;
}

/** Whole settings. Traces come from where the agent's entry says, unless a source was chosen. */
export function settingsFor(target: string, chosen: Partial<Settings>): Settings {
  const { traces } = atVersion(resolveAgent(target), chosen.agentVersion);
  return settingsWith({ ...chosen, traceSource: chosen.traceSource ?? traces });
}

/** A short limit on replies or on the job shortens the wait for the card too, but leaves it time to load. */
const cardTimeoutFor = ({ timeoutSeconds, deadlineSeconds = Infinity }: Settings): number =>
  Math.min(30, Math.max(5, Math.min(timeoutSeconds, deadlineSeconds)));

async function collectorFor(target: string, settings: Settings): Promise<TraceCollector | undefined> {
  const { traceSource: source, experiment, agentVersion } = settings;
  if (source === 'none') return undefined;
  // An agent that we start is told where to export, so any free port will do.
  const otlpPort = settings.otlpPort ?? (atVersion(resolveAgent(target), agentVersion).start ? 0 : undefined);
  return (await import('../traces/open-collector.ts')).openTraceCollector({ source, otlpPort, experiment });
}

/** A `borrowed` collector stays its owner's to close: two rigs cannot listen on one port. */
export async function openRig(target: string, settings: Settings, borrowed?: TraceCollector): Promise<Rig> {
  const own = borrowed ? undefined : await collectorFor(target, settings);
  const collector = borrowed ?? own;
  try {
    const agent = await connectAgent(target, {
      version: settings.agentVersion,
      promptFile: settings.promptFile,
      env: settings.agentEnv,
      otlpEndpoint: collector?.endpoint,
      cardTimeoutSeconds: cardTimeoutFor(settings),
    });
    return { agent, collector, close: () => agent.close().finally(() => own?.close()) };
  } catch (error) {
    await own?.close();
    throw error;
  }
}
