import { extname } from 'node:path';
import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { atVersion, resolveAgent, takesPrompt } from '../../agents/registry.ts';
import { InputError } from '../../base/errors.ts';
import { count } from '../../base/wording.ts';
import type { Case } from '../../cases/case.ts';
import { RECORDED_JUDGE } from '../../scoring/judge.ts';
import type { Session } from '../../session/session.ts';
import { compareSessions } from '../compare/compare.ts';
import { type Cell, type Comparison, findings, isRegression, regressedIn } from '../compare/comparison.ts';
import { Pairing } from '../compare/pairing.ts';
import { attributeFailure } from '../root-cause/attribute.ts';
import { LAYERS, type Layer } from '../root-cause/rules.ts';
import { type Edit, PromptChange } from './clauses.ts';
import type { Cause } from './explanation.ts';

/** Enough to tell a fix from chance, and it keeps a wide regression from costing thousands of calls. */
const MOST_CASES_A_CELL = 20;
/** Words that a prompt and a verdict share by chance. */
const EMPTY_WORD =
  /^(with|that|this|th[eo]se|from|when|what|which|there|their|the[ymn]|than|your|have|does|were|been|will|only|each|about|into|said|reply|customer|user)$/i;

/** One regression, and what its traces suggest. */
export interface Target extends Pick<Cause, 'slice' | 'metric' | 'cases' | 'layer' | 'example'> {
  /** The edits that best match the words of the evidence, likeliest first. */
  suspects: Edit[];
}

export interface Plan {
  comparison: Comparison;
  targets: Target[];
  change: PromptChange;
  /** The cases that each rerun sends. */
  cases: Case[];
  repeats: number;
  /** Each turn of each repeat is a call. */
  callsARerun: number;
  likelyReruns: number;
  mostReruns: number;
  /** Why there can be no experiment. */
  obstacle: string | undefined;
  /** Whether the agent may take real actions again, so that the operator must agree. */
  needsConsent: boolean;
  promptExtension: string;
}

function suspectsAmong(edits: readonly Edit[], evidence: string): Edit[] {
  const index = new MiniSearch({
    fields: ['before', 'after'],
    processTerm: (word) => (word.length > 3 && !EMPTY_WORD.test(word) ? stemmer(word) : null),
  });
  index.addAll(edits.map((edit, id) => ({ id, ...edit })));
  const matches = index.search(evidence);
  const best = matches[0]?.score ?? 0;
  return matches.flatMap(({ id, score }) => (score > best / 2 && edits[Number(id)]) || []);
}

function targetOf(
  { slice, metric }: Cell,
  cases: string[],
  pairing: Pairing,
  candidate: Session,
  edits: readonly Edit[],
): Target {
  const traced = cases.flatMap((caseId) => {
    const row = pairing.flippedTrial(caseId, metric)?.[1];
    const found = row && attributeFailure(candidate, row, { metric });
    return found ? { caseId, ...found } : [];
  });
  const votes = (layer: Layer): number => traced.filter((found) => found.layer === layer).length;
  const layer = LAYERS.find((one) => votes(one) > traced.length / 2) ?? 'unknown';
  const first = traced.find((found) => found.layer === layer);
  return {
    slice: slice ?? null,
    metric,
    cases,
    layer,
    example: first && { caseId: first.caseId, step: first.step?.name, evidence: first.evidence },
    suspects: suspectsAmong(edits, traced.map(({ evidence }) => evidence).join(' ')),
  };
}

function feasibility(
  baseline: Session,
  candidate: Session,
  change: PromptChange,
): Pick<Plan, 'obstacle' | 'needsConsent' | 'promptExtension'> {
  const blocked = (obstacle: string): ReturnType<typeof feasibility> => ({
    obstacle,
    needsConsent: false,
    promptExtension: '',
  });
  const { header, judge } = candidate.state;
  const { target, prompt, name } = header.agent;
  if (target === undefined || !judge || judge.id === RECORDED_JUDGE.id)
    return blocked('The candidate is a recording, so there is no agent to run again.');
  if (prompt === undefined || baseline.state.header.agent.prompt === undefined)
    return blocked(
      'The sessions do not both record a prompt. Name its file under prompt: in agents.yaml, and run both again.',
    );
  if (change.edits.length === 0) return blocked('The two prompts are the same, so the cause lies elsewhere.');
  try {
    const agent = atVersion(resolveAgent(target), header.settings.agentVersion);
    if (takesPrompt(agent))
      return { obstacle: undefined, needsConsent: !agent.idempotent, promptExtension: extname(agent.prompt ?? '') };
    return blocked(`To experiment, give ${name} a start: command with {prompt_file} in agents.yaml.`);
  } catch (error) {
    if (error instanceof InputError) return blocked(`${error.message} Run this where its agents.yaml is.`);
    throw error;
  }
}

/** A control, every edit undone, the search, and a confirmation of each finding. Each slice may have its own cause. */
function rerunsFor(edits: number, targets: readonly Target[]): Pick<Plan, 'likelyReruns' | 'mostReruns'> {
  const halvings = Math.ceil(Math.log2(edits || 1));
  const otherSlices = new Set(targets.map(({ slice }) => slice)).size - 1;
  const searches = Math.min(2 ** edits - 2, 2 * (edits - 1 + otherSlices * halvings));
  return { likelyReruns: 3 + halvings, mostReruns: 2 + searches + Math.min(2 ** edits - 1, targets.length) };
}

/** What an experiment on two sessions' regressions would send. It calls nothing. */
export function planExplanation(baseline: Session, candidate: Session): Plan {
  const comparison = compareSessions(baseline, candidate);
  const pairing = new Pairing(baseline.state, candidate.state);
  const [before, after] = [baseline.state.header.agent.prompt, candidate.state.header.agent.prompt];
  const change =
    before === undefined || after === undefined ? new PromptChange('', '') : new PromptChange(before, after);
  const chosen = new Set<string>();
  const targets = findings(comparison, isRegression).map((cell) => {
    const cases = regressedIn(comparison, cell)
      .sort((a, b) => Number(chosen.has(b)) - Number(chosen.has(a)))
      .slice(0, MOST_CASES_A_CELL);
    for (const caseId of cases) chosen.add(caseId);
    return targetOf(cell, cases, pairing, candidate, change.edits);
  });
  const cases = [...chosen]
    .flatMap((id) => candidate.state.cases.get(id)?.[0] ?? [])
    .map((row) => candidate.detail(row).case);
  const repeats = Math.max(1, ...cases.map(({ id }) => pairing.trials(id).length));
  return {
    comparison,
    targets,
    change,
    cases,
    repeats,
    callsARerun: repeats * cases.reduce((turns, { followUps = [] }) => turns + 1 + followUps.length, 0),
    ...rerunsFor(change.edits.length, targets),
    ...feasibility(baseline, candidate, change),
  };
}

export const canExperiment = ({ targets, obstacle }: Plan): boolean => targets.length > 0 && obstacle === undefined;

export function describePlan({ cases, repeats, callsARerun: calls, change, likelyReruns, mostReruns }: Plan): string {
  const sent = `${count(cases.length, 'regressed case')}${repeats > 1 ? ` × ${repeats} repeats` : ''}`;
  const cost = `about ${count(calls * likelyReruns, 'agent call')}, and at most ${calls * mostReruns}`;
  return `The prompts differ by ${count(change.edits.length, 'edit')}. Rerunning ${sent} takes ${cost}.`;
}

export const CONSENT_WARNING = 'The agent is not declared idempotent, so it may take real actions again.';
