import type { Command } from 'commander';
import { type Examination, checkLines, examine } from '../../run/doctor/examine.ts';
import { type CommonOptions, integerBetween, repeatable } from '../command.ts';
import { printResult } from '../output.ts';

export const examples: string[] = ['doctor', 'doctor http://localhost:8000', 'doctor --model openai:llama3'];

export function define(command: Command): void {
  command
    .argument('[agent]', 'check this agent instead of those in agents.yaml')
    .option('--model <model>', 'also try this model (repeatable)', repeatable)
    .option('--otlp-port <port>', 'the port for receiving traces (default: 4318)', integerBetween(0, 65_535))
    .option('--experiment <name>', "MLflow's experiment (env: MLFLOW_EXPERIMENT_NAME)")
    .action(async (target: string | undefined, options: CommonOptions & Examination) => {
      const checks = await examine({ ...options, target });
      const failure = checks.find(({ status }) => status === 'failed');
      printResult(options, { ok: failure === undefined, checks }, () => checkLines(checks));
      process.exitCode = failure?.exitCode;
    });
}
