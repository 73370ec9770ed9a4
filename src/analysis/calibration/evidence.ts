import { existsSync } from 'node:fs';
import type { AgentProfile } from '../../agents/profile.ts';
import { SCOPE_METRIC } from '../../scoring/metrics.ts';
import { rubricsFor } from '../../scoring/model-judge/rubrics.ts';
import type { Rubric } from '../../scoring/model-judge/standard-rubrics.ts';
import type { CaseDetail } from '../../session/detail.ts';
import type { Session } from '../../session/session.ts';
import type { Step } from '../../traces/trace.ts';

export interface Exhibit {
  title: string;
  text: string;
}

const written = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

function stepExhibits(step: Step): Exhibit[] {
  if (step.kind === 'retrieval')
    return step.documents.map(({ id, title, text }) => ({
      title: 'Read',
      text: [title ?? id, text].filter(Boolean).join('\n'),
    }));
  if (step.kind !== 'tool') return [];
  const outcome = step.error === undefined ? written(step.result) : `FAILED: ${step.error}`;
  return [{ title: 'Tool', text: `${step.name} ${written(step.arguments)}\n→ ${outcome}` }];
}

/**
 * What a person needs, beside the conversation, to label a metric. It holds no verdict, and leaves out the system
 * prompt, which would give the agent's version away.
 */
export function evidenceOf({ case: asked, trace }: CaseDetail, metric: string, agent: AgentProfile): Exhibit[] {
  if (metric === 'tone_empathy') return [];
  const { reference, mustMention, mustNotClaim, policyConstraints, tools, forbiddenTools, escalate } =
    asked.expected ?? {};
  const stated: [title: string, text: string | undefined][] =
    metric === SCOPE_METRIC
      ? [['Skills', agent.card?.skills.map(({ name }) => name).join(', ')]]
      : [
          ['Context', asked.context],
          ['Expected', reference],
          ['Must say', mustMention?.join('; ')],
          ['Must not', mustNotClaim?.join('; ')],
          ['Rules', policyConstraints?.join('\n')],
          ['Must call', tools?.map(({ name }) => name).join(', ')],
          ['Forbidden', forbiddenTools?.join(', ')],
          ['Escalate', escalate === undefined ? undefined : escalate ? 'yes' : 'no'],
        ];
  const steps = metric === SCOPE_METRIC ? [] : (trace?.steps ?? []);
  const policy = metric.startsWith('policy_') && agent.policy ? [{ title: 'Policy', text: agent.policy }] : [];
  return [
    ...stated.flatMap(([title, text]) => (text ? [{ title, text }] : [])),
    // What was done comes before what was read, which is long.
    ...steps.filter(({ kind }) => kind === 'tool').flatMap(stepExhibits),
    ...steps.filter(({ kind }) => kind === 'retrieval').flatMap(stepExhibits),
    ...policy,
  ];
}

/** What the judge was asked. A session's rubric file may be on another machine, and a recorded metric has none. */
export function rubricOf({ state }: Session, metric: string, workDir: string): Rubric {
  const rubricFiles = state.header.settings.rubricFiles.filter((path) => existsSync(path));
  const options = { pass: 'It does.', fail: 'It does not.' };
  return (
    rubricsFor({ rubricFiles, workDir }).get(metric) ?? {
      metric,
      question: `Does this reply pass on ${metric}?`,
      options,
    }
  );
}
