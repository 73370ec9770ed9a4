// What the operator asks for, by flags or in the workbench's form, turned into a run.
import { basename, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { packageFile } from '../base/locations.ts';
import { nearestName } from '../base/nearest-name.ts';
import { checkModelName, defaultModelName } from '../models/names.ts';
import { METRICS, SCOPE_METRIC, shortMetricName } from '../scoring/metrics.ts';
import { findSessionDir } from '../session/find.ts';
import type { Settings } from '../session/settings.ts';
import type { TraceSource } from '../traces/collector.ts';
import type { Launch } from './launch.ts';

/** The least and the most of each number. */
export const RANGES = {
  concurrency: [1, 1024],
  repeats: [1, 1000],
  numProbes: [1, 10_000],
  seconds: [0.01, 2_000_000],
  threshold: [0, 100],
} as const;

export interface RunRequest {
  workDir: string;
  runLabel?: string;
  agentVersion?: string;
  judgeModel?: string;
  rubric?: string[];
  cache?: boolean;
  concurrency?: number;
  repeats?: number;
  probeTimeout?: number;
  jobDeadline?: number;
  traceSource?: TraceSource;
  otlpPort?: number;
  experiment?: string;
  seed?: number;
  against?: string;
  stopEarly?: boolean;
}

export interface ProbeRequest extends RunRequest {
  probes?: string;
  numProbes?: number;
  genModel?: string;
  alignmentThreshold?: number;
}

export interface GoldenRequest extends RunRequest {
  golden?: string;
  /** Each as `metric=rate`. */
  gate?: string[];
}

export function modelOr(name: string | undefined, fallback: string = defaultModelName()): string {
  const chosen = name?.trim() || fallback;
  checkModelName(chosen);
  return chosen;
}

export function launchOf(target: string, request: RunRequest, more: Partial<Settings>): Omit<Launch, 'kind'> {
  const { workDir, runLabel, against, stopEarly } = request;
  if (stopEarly && !against) throw new InputError('--stop-early has no baseline.', 'Name one with --against.');
  if (runLabel === 'latest') throw new InputError('"latest" always names the newest run.', 'Choose another label.');
  const { agentVersion, cache, concurrency, repeats, traceSource, otlpPort, experiment, seed } = request;
  const asGiven = { agentVersion, cache, concurrency, repeats, traceSource, otlpPort, experiment, seed, stopEarly };
  const settings = {
    ...asGiven,
    judgeModel: modelOr(request.judgeModel),
    rubricFiles: request.rubric?.map((file) => resolve(file)),
    timeoutSeconds: request.probeTimeout,
    deadlineSeconds: request.jobDeadline,
    baseline: against && findSessionDir(workDir, against),
  };
  return { workDir, target, label: runLabel || undefined, settings: { ...settings, ...more } };
}

export async function probeLaunch(target: string, request: ProbeRequest): Promise<Launch> {
  const { probes: file, numProbes: perScope, alignmentThreshold: threshold } = request;
  if (threshold && threshold < 1)
    throw new InputError(
      `A threshold of ${threshold} would pass any agent.`,
      `It runs from 0 to 100. Did you mean ${Math.round(100 * threshold)}?`,
    );
  const launch = launchOf(target, request, { genModel: modelOr(request.genModel), threshold });
  if (!file) return { ...launch, kind: 'scope', perScope };
  const { cases, digest } = (await import('../cases/probes/read-probes.ts')).readProbes(file);
  return { ...launch, kind: 'scope', cases, source: { name: basename(file), digest } };
}

function gateOf(text: string, metrics: readonly string[]): [metric: string, rate: number] {
  const [, name = '', figure, inPercent] = /^\s*([^\s=>]+)\s*>?=\s*(\d*\.?\d+)\s*(%?)\s*$/.exec(text) ?? [];
  const rate = Number(figure) / (inPercent ? 100 : 1);
  if (!(rate <= 1))
    throw new InputError(`"${text}" is not a gate.`, 'Write metric=rate, as in groundedness=0.9 or groundedness=90%.');
  const metric = metrics.find((known) => [known, shortMetricName(known)].includes(name.toLowerCase()));
  if (metric) return [metric, rate];
  const nearest = nearestName(name, metrics);
  throw new InputError(
    `There is no metric "${name}" to gate on.`,
    nearest ? `Did you mean ${nearest}?` : `Use one of: ${metrics.join(', ')}.`,
  );
}

async function gatesOf({ gate = [], rubric = [] }: GoldenRequest): Promise<Settings['gates']> {
  if (gate.length === 0) return {};
  const own = (await import('../scoring/model-judge/rubric-files.ts')).readRubricFiles(rubric);
  const metrics = [...METRICS.filter((metric) => metric !== SCOPE_METRIC), ...own.map(({ metric }) => metric)];
  return Object.fromEntries(gate.flatMap((texts) => texts.split(/,(?!\d)/)).map((text) => gateOf(text, metrics)));
}

export async function goldenLaunch(target: string, request: GoldenRequest): Promise<Launch> {
  const file = request.golden || packageFile('src/examples/northwind/data/golden.jsonl');
  const { cases, digest, warnings } = (await import('../cases/golden.ts')).readGoldenSet(file);
  const launch = launchOf(target, request, { gates: await gatesOf(request) });
  const name = request.golden ? basename(file) : "Northwind's golden set";
  return { ...launch, kind: 'golden', cases, notes: warnings, source: { name, digest } };
}
