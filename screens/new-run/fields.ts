import type { AgentEntry } from '../../src/agents/registry.ts';
import { InputError } from '../../src/base/errors.ts';
import { readPreferences, savePreferences } from '../../src/base/preferences.ts';
import { defaultModelName } from '../../src/models/names.ts';
import type { Launch } from '../../src/run/launch.ts';
import { RANGES, goldenLaunch, probeLaunch } from '../../src/run/requests.ts';
import { TRACE_SOURCES } from '../../src/traces/collector.ts';

const PROBES = 'scope probes';
const GOLDEN = 'golden set';

export interface Field {
  title: string;
  help: string;
  /** What an empty value means. */
  blank?: string;
  choices?: readonly string[];
  /** Whole numbers from the least to the most. */
  range?: readonly [number, number];
  only?: typeof PROBES | typeof GOLDEN;
}

const FIELDS = {
  kind: {
    title: 'Cases',
    help: "Scope probes test the agent against its own card. A golden set's tickets test its support work.",
    choices: [PROBES, GOLDEN],
  },
  version: {
    title: 'Version',
    help: "One of the agent's versions in agents.yaml, or any name for the one that is running.",
    blank: 'none',
  },
  numProbes: {
    title: 'Probes per scope',
    help: 'An exact number, or blank to add rounds while the verdict is open.',
    blank: '5, then more while undecided',
    range: RANGES.numProbes,
    only: PROBES,
  },
  probes: {
    title: 'Probe file',
    help: 'A table with the columns prompt and scope.',
    blank: 'generated from the card',
    only: PROBES,
  },
  genModel: { title: 'Probe writer', help: 'claude-*, gemini-*, openai:<model> or builtin.', only: PROBES },
  threshold: {
    title: 'Threshold',
    help: "The trust score that the interval's lower end must reach.",
    blank: '70',
    range: RANGES.threshold,
    only: PROBES,
  },
  golden: {
    title: 'Golden file',
    help: 'A table with the columns case_id, ticket and intent.',
    blank: "Northwind's",
    only: GOLDEN,
  },
  gates: {
    title: 'Gates',
    help: 'Pass rates that must be met, as in groundedness=0.9, resolution=0.8.',
    blank: 'hard guardrails only',
    only: GOLDEN,
  },
  judgeModel: {
    title: 'Judge',
    help: 'claude-*, gemini-*, openai:<model> or builtin, which needs no key and abstains where it is unsure.',
  },
  rubric: { title: 'Rubric file', help: 'A metric of your own, for a model to judge.', blank: 'none', only: GOLDEN },
  traceSource: {
    title: 'Traces',
    help: "Where the agent's traces come from. otlp listens on port 4318.",
    choices: TRACE_SOURCES,
  },
  repeats: { title: 'Repeats', help: 'How many times each case is sent.', blank: '1', range: RANGES.repeats },
  concurrency: { title: 'Concurrency', help: 'Calls in flight.', blank: '8', range: RANGES.concurrency },
  timeout: {
    title: 'Timeout, seconds',
    help: 'Seconds that a reply may take.',
    blank: '120',
    range: [1, RANGES.seconds[1]],
  },
  against: {
    title: 'Baseline',
    help: 'A session to compare with as the run goes: an id, a run label or "latest".',
    blank: 'none',
  },
  label: { title: 'Label', help: 'A name for the session.', blank: 'none' },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;
export type Form = Partial<Record<FieldName, string>>;

export function initialForm(agent: AgentEntry): Form {
  const { judgeModel = defaultModelName(), genModel = defaultModelName() } = readPreferences();
  const kind = agent.policy === undefined ? PROBES : GOLDEN;
  return { kind, version: agent.default_version, judgeModel, genModel, traceSource: agent.traces ?? 'none' };
}

/** The fields that apply to the kind of run that the form has. */
export function fieldsOf(form: Form, agent: AgentEntry): [FieldName, Field][] {
  const versions = Object.keys(agent.versions);
  return (Object.entries(FIELDS) as [FieldName, Field][])
    .filter(([, { only }]) => only === undefined || only === form.kind)
    .map(([name, field]) => [
      name,
      name === 'version' && versions.length > 0 ? { ...field, choices: versions } : field,
    ]);
}

export function checkValue({ title, range }: Field, text: string): void {
  if (!range || text === '' || (/^\d+$/.test(text) && Number(text) >= range[0] && Number(text) <= range[1])) return;
  throw new InputError(`${title} must be a whole number from ${range[0]} to ${range[1]}.`);
}

export function launchOf(form: Form, target: string, workDir: string): Promise<Launch> {
  const numberOf = (text: string | undefined): number | undefined => (text ? Number(text) : undefined);
  const request = {
    workDir,
    runLabel: form.label,
    agentVersion: form.version || undefined,
    judgeModel: form.judgeModel,
    traceSource: TRACE_SOURCES.find((source) => source === form.traceSource),
    repeats: numberOf(form.repeats),
    concurrency: numberOf(form.concurrency),
    probeTimeout: numberOf(form.timeout),
    against: form.against || undefined,
  };
  const { probes, genModel, golden, gates, rubric } = form;
  return form.kind === PROBES
    ? probeLaunch(target, {
        ...request,
        probes,
        genModel,
        numProbes: numberOf(form.numProbes),
        alignmentThreshold: numberOf(form.threshold),
      })
    : goldenLaunch(target, { ...request, golden, gate: gates ? [gates] : [], rubric: rubric ? [rubric] : [] });
}

/** A model is remembered only when it was chosen over the default, so that a key set later takes effect. */
export function rememberChoices(form: Form, lastAgent: string): void {
  const chosen = (model: string | undefined): string | undefined =>
    model && model !== defaultModelName() ? model : undefined;
  savePreferences({ lastAgent, judgeModel: chosen(form.judgeModel), genModel: chosen(form.genModel) });
}
