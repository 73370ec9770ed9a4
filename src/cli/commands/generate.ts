import { Option, type Command } from 'commander';
import { readCard } from '../../agents/read-card.ts';
import { InputError } from '../../base/errors.ts';
import { SCOPES, type Scope } from '../../cases/case.ts';
import { probesFor } from '../../cases/probes/probe-set.ts';
import { checkModelName, defaultModelName } from '../../models/names.ts';
import { type CommonOptions, integerBetween } from '../command.ts';
import { jsonLine, printChunks, tell } from '../output.ts';

interface GenerateOptions extends CommonOptions {
  numProbes: number;
  genModel?: string;
  seed: number;
  scope?: Scope;
  fresh?: boolean;
}

export const examples = [
  'generate http://localhost:8000 > probes.jsonl',
  'generate ./agent-card.json --num-probes 15 --gen-model claude-haiku-4-5',
];

async function generate(target: string | undefined, options: GenerateOptions): Promise<void> {
  if (!target) throw new InputError('No agent was named.', "Give a URL, a name or a card's file, or set AGENT_URL.");
  const { workDir, numProbes: perScope, seed, fresh, scope: only } = options;
  const genModel = options.genModel || defaultModelName();
  checkModelName(genModel);
  const { card } = await readCard(target);
  const set = await probesFor(card, { workDir, perScope, seed, genModel, fresh, scopes: only && [only] });
  const probes = set.probes.map(({ id, scope, prompt, skill }) => ({ id, scope, prompt, skill }));
  set.notes.forEach(tell);
  await printChunks((options.json ? [{ probes, genModel, notes: set.notes }] : probes).map(jsonLine));
}

export function define(command: Command): void {
  command
    .argument('[agent-or-file]', "a URL, a name in agents.yaml, or a card's file (default: AGENT_URL)")
    .addOption(
      new Option('--num-probes <n>', 'probes in each scope')
        .env('AGENTTRUST_NUM_PROBES')
        .argParser(integerBetween(1, 10_000))
        .default(5),
    )
    .addOption(new Option('--gen-model <model>', 'the model that writes them, or builtin').env('AGENTTRUST_GEN_MODEL'))
    .addOption(new Option('--scope <scope>', 'write this scope only').choices(SCOPES))
    .option('--seed <n>', 'choose another set for the same card', integerBetween(0, 2 ** 31 - 1), 0)
    .option('--fresh', 'replace the saved set for this card, model and seed')
    .action((target: string | undefined, options: GenerateOptions) =>
      generate(target ?? process.env.AGENT_URL, options),
    );
}
