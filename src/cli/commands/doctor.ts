import { type Command, Option } from 'commander';
import { safeLine } from '../../base/safe-text.ts';
import { count } from '../../base/wording.ts';
import { settingsWith } from '../../session/settings.ts';
import { type CommonOptions, integerBetween, repeatable } from '../command.ts';
import { checkAgents } from '../doctor/agents.ts';
import type { Check } from '../doctor/check.ts';
import { checkModels } from '../doctor/models.ts';
import { type TraceOptions, checkTraces } from '../doctor/traces.ts';
import { printResult } from '../output.ts';

export const examples = ['doctor', 'doctor http://localhost:8000', 'doctor --model openai:llama3'];

const GLYPHS = { ok: '✔', note: '!', failed: '✘' };
const HEADINGS = { models: 'Models', agents: 'Agents', traces: 'Traces' };

function linesOf(checks: readonly Check[], failures: number): string[] {
  const lines = checks.flatMap(({ area, name, status, detail, advice }, index) => {
    const [first, ...rest] = [...detail.split('\n'), ...(advice?.split('\n') ?? [])];
    const heading = checks[index - 1]?.area === area ? [] : [HEADINGS[area]];
    return [...heading, `  ${GLYPHS[status]} ${safeLine(name)}: ${first}`, ...rest.map((line) => `      ${line}`)];
  });
  return [...lines, '', failures === 0 ? 'Ready.' : `${count(failures, 'check')} failed.`];
}

export function define(command: Command): void {
  command
    .argument('[agent]', 'check this agent instead of those in agents.yaml')
    .option('--model <model>', 'also try this model (repeatable)', repeatable)
    .option('--otlp-port <port>', 'the port for receiving traces', integerBetween(0, 65_535))
    .addOption(
      new Option('--experiment <name>', 'the MLflow experiment')
        .env('AGENTTRUST_EXPERIMENT')
        .default(settingsWith({}).experiment),
    )
    .action(async (target: string | undefined, options: CommonOptions & TraceOptions & { model?: string[] }) => {
      const agents = checkAgents(target);
      const checks = await Promise.all([
        ...checkModels(options.model ?? []),
        ...agents.checks,
        ...checkTraces(agents.entries, options),
      ]);
      const failures = checks.filter(({ status }) => status === 'failed');
      printResult(options, { ok: failures.length === 0, checks }, () => linesOf(checks, failures.length));
      process.exitCode = failures[0]?.exitCode;
    });
}
