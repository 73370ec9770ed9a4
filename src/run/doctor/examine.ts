import { safeLine } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { count } from '../../base/wording.ts';
import { settingsWith } from '../../session/settings.ts';
import { checkAgents } from './agents.ts';
import type { Check } from './check.ts';
import { checkModels } from './models.ts';
import { checkTraces } from './traces.ts';

const GLYPHS = { ok: '✔', note: '!', failed: '✘' };
const HEADINGS = { models: 'Models', agents: 'Agents', traces: 'Traces' };

export interface Examination {
  /** The agent to check, instead of those in `agents.yaml`. */
  target?: string;
  /** Models to try, beside those that a run would use. */
  model?: string[];
  otlpPort?: number;
  experiment?: string;
}

/** Checks all that a run in this folder would need. */
export function examine({ target, model = [], otlpPort, experiment }: Examination = {}): Promise<Check[]> {
  const agents = checkAgents(target);
  const traces = settingsWith({ otlpPort, experiment: experiment || process.env.MLFLOW_EXPERIMENT_NAME || undefined });
  return Promise.all([...checkModels(model), ...agents.checks, ...checkTraces(agents.entries, traces)]);
}

export function checkLines(checks: readonly Check[]): string[] {
  const lines = checks.flatMap(({ area, name, status, detail, advice }, index) => {
    const [first, ...rest] = redact([detail, advice].filter(Boolean).join('\n')).split('\n');
    const heading = checks[index - 1]?.area === area ? [] : [HEADINGS[area]];
    return [...heading, `  ${GLYPHS[status]} ${safeLine(name)}: ${first}`, ...rest.map((line) => `      ${line}`)];
  });
  const failures = checks.filter(({ status }) => status === 'failed').length;
  return [...lines, '', failures === 0 ? 'Ready.' : `${count(failures, 'check')} failed.`];
}
