import { type Command, Option } from 'commander';
import { RANGES } from '../run/requests.ts';
import { TRACE_SOURCES } from '../traces/collector.ts';
import { integerBetween, numberBetween, repeatable } from './command.ts';

/** An option that a variable can set. An empty variable, as a container's template leaves it, sets nothing. */
export function optionOrVariable(flags: string, description: string, variable: string): Option {
  if (process.env[variable]?.trim() === '') delete process.env[variable];
  return new Option(flags, description).env(variable);
}

export function addJudgeOptions(command: Command): Command {
  const models = 'claude-*, gemini-*, openai:<model> or builtin (default: claude-haiku-4-5 with a key, else builtin)';
  return command
    .addOption(optionOrVariable('--judge-model <model>', models, 'AGENTTRUST_JUDGE_MODEL'))
    .option('--rubric <file>', 'add or reword a judged metric; may be repeated', repeatable)
    .option('--no-cache', 'ask the judge again, even about a reply that it has seen')
    .option('--concurrency <n>', 'calls in flight (default: 8)', integerBetween(...RANGES.concurrency));
}

const seconds = numberBetween(...RANGES.seconds);

/** The options of every command that calls an agent and judges its replies. */
export function addAgentOptions(command: Command): Command {
  return addJudgeOptions(command)
    .option('--run-label <label>', 'a name for the session')
    .option('--agent-version <version>', "one of the agent's versions in agents.yaml")
    .addOption(
      optionOrVariable(
        '--probe-timeout <seconds>',
        'how long a reply may take (default: 120)',
        'AGENTTRUST_PROBE_TIMEOUT',
      ).argParser(seconds),
    )
    .addOption(
      optionOrVariable(
        '--trace-source <source>',
        "where the agent's traces come from",
        'AGENTTRUST_TRACE_SOURCE',
      ).choices(TRACE_SOURCES),
    )
    .option('--otlp-port <port>', 'receive OTLP traces here (default: 4318)', integerBetween(0, 65_535))
    .addOption(
      optionOrVariable('--experiment <name>', "MLflow's experiment (default: agent-trust)", 'MLFLOW_EXPERIMENT_NAME'),
    );
}

/** The options that `pipeline` and `eval` share. */
export function addRunOptions(command: Command, deadlineSeconds?: number): Command {
  return addAgentOptions(command)
    .option('--repeats <k>', 'send each case this many times (default: 1)', integerBetween(...RANGES.repeats))
    .addOption(
      optionOrVariable(
        '--job-deadline <seconds>',
        'stop, resumably, after this long and up to 5 s more for replies in flight',
        'AGENTTRUST_JOB_DEADLINE',
      )
        .argParser(seconds)
        .default(deadlineSeconds),
    )
    .option('--against <session>', 'compare with this baseline as the run goes')
    .option('--stop-early', 'end once a regression against the baseline is proven')
    .option('--seed <n>', 'choose other generated probes, or another order', integerBetween(0, 2 ** 31 - 1));
}
