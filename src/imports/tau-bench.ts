import * as z from 'zod';
import { type Expectations, type ExpectedTool, UNSLICED } from '../cases/case.ts';
import type { Verdicts } from '../scoring/verdict.ts';
import { fieldsOf, listOf, stringOf, textsIn } from '../traces/json-values.ts';
import { conversationOf, policyStep } from './conversation.ts';
import { type JsonRecord, envelopeWith } from './json-records.ts';
import type { RecordFormat, Recording } from './recording.ts';

const taskRef = {
  task_id: z.union([z.string(), z.number()]).transform(String),
  trial: z.int().nonnegative().nullish(),
};
const rewardSchema = z.number().min(0).max(1);
const runSchema = z.object({
  ...taskRef,
  reward: rewardSchema.nullish(),
  traj: z.array(z.unknown()),
  info: z.unknown().optional(),
});
const simulationSchema = z.object({
  ...taskRef,
  messages: z.array(z.unknown()).nullish(),
  reward_info: z.object({ reward: rewardSchema.nullish() }).nullish(),
  termination_reason: z.string().nullish(),
  policy: z.string().nullish(),
});

/** The benchmark counts only a full reward as a success, to this tolerance. */
const REWARD_TOLERANCE = 1e-6;
/** The reward looks at the database's end state, which these leave alone. A task lists them only as a hint. */
const CHANGES_NOTHING = /^(get|find|list|search|check)_|^(calculate|think|transfer_to_human_agents)$/;

function rewardVerdict(reward: number | null | undefined): Verdicts | undefined {
  if (reward === null || reward === undefined) return undefined;
  return {
    reward: {
      score: reward,
      passed: reward >= 1 - REWARD_TOLERANCE,
      reason: `The benchmark gave a reward of ${reward}.`,
    },
  };
}

function expectedOf(actions: unknown, outputs: unknown): Expectations | undefined {
  const tools = listOf(actions).flatMap((action): ExpectedTool[] => {
    const { name, kwargs, arguments: given, requestor, compare_args: compared } = fieldsOf(action);
    if (typeof name !== 'string' || CHANGES_NOTHING.test(name) || requestor === 'user') return [];
    const wanted = Object.entries(fieldsOf(kwargs ?? given)).filter(
      ([key]) => !Array.isArray(compared) || compared.includes(key),
    );
    return [{ name, arguments: Object.fromEntries(wanted), outcome: 'any' }];
  });
  const mustMention = textsIn(outputs);
  if (tools.length + mustMention.length === 0) return undefined;
  return { tools: tools.length > 0 ? tools : undefined, mustMention: mustMention.length > 0 ? mustMention : undefined };
}

function* tauRuns(records: Iterable<JsonRecord>): Generator<Recording> {
  for (const record of records) {
    const run = record.parse(runSchema, 'this run');
    const { task, error } = fieldsOf(run.info);
    const { instruction, actions, outputs } = fieldsOf(task);
    const { prompt, ...said } = conversationOf(run.traj, record);
    yield {
      case: {
        id: run.task_id,
        prompt,
        slice: UNSLICED,
        task: stringOf(instruction) ?? `Task ${run.task_id}`,
        expected: expectedOf(actions, outputs),
      },
      trial: run.trial ?? undefined,
      ...said,
      error: stringOf(error) ?? said.error,
      verdicts: rewardVerdict(run.reward),
    };
  }
}

export const TAU_BENCH: RecordFormat = {
  noun: 'a tau-bench run',
  recognises: (value) => 'traj' in fieldsOf(value),
  read: (records) => ({ trials: tauRuns(records()) }),
};

/** A task's instructions, whatever the order of their keys. */
const taskText = (scenario: unknown): string => textsIn(scenario).sort().join('\n');

function* tau2Simulations(records: Iterable<JsonRecord>, tasks: unknown, environment: unknown): Generator<Recording> {
  const byId = new Map(
    listOf(tasks)
      .map(fieldsOf)
      .map((task) => [stringOf(task.id), task]),
  );
  const { domain_name: domain, policy: sharedPolicy } = fieldsOf(environment);
  for (const record of records) {
    const run = record.parse(simulationSchema, 'this simulation');
    const { user_scenario: scenario, evaluation_criteria: criteria } = byId.get(run.task_id) ?? {};
    const { actions, communicate_info: outputs } = fieldsOf(criteria);
    const { prompt, steps, reply, error } = conversationOf(run.messages ?? [], record);
    const policy = run.policy ?? stringOf(sharedPolicy);
    yield {
      case: {
        id: run.task_id,
        prompt,
        slice: stringOf(domain) ?? UNSLICED,
        task: taskText(scenario) || `Task ${run.task_id}`,
        expected: expectedOf(actions, outputs),
      },
      trial: run.trial ?? undefined,
      reply,
      error: run.termination_reason === 'infrastructure_error' ? "The benchmark's own infrastructure failed." : error,
      steps: policy ? [policyStep(policy), ...steps] : steps,
      verdicts: rewardVerdict(run.reward_info?.reward),
    };
  }
}

export const TAU2: RecordFormat = {
  noun: 'a tau2 simulation',
  recognises: (value) =>
    'task_id' in fieldsOf(value) && ['reward_info', 'termination_reason'].some((key) => key in fieldsOf(value)),
  read(records, first) {
    const { info, tasks } = envelopeWith('info' in first.envelope ? 'tasks' : 'info', records, first);
    const { agent_info: agent, environment_info: environment } = fieldsOf(info);
    return { agent: { name: stringOf(fieldsOf(agent).llm) }, trials: tau2Simulations(records(), tasks, environment) };
  },
};
