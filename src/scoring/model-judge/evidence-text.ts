import type { AgentProfile } from '../../agents/profile.ts';
import { type Turn, conversationOf } from '../../agents/reply.ts';
import { sha256 } from '../../base/digest.ts';
import type { Step } from '../../traces/trace.ts';
import type { Evidence } from '../judge.ts';

/** A title of ours, and a text from anyone. One with no text is left out. */
export type Section = readonly [title: string, text: string | undefined];

/**
 * Sections as data that cannot break out. Each title follows a marker that is a hash of all the texts, which no text can
 * therefore hold. So the texts go in unchanged, and the same evidence always gives the same request.
 */
export function fenced(sections: readonly Section[]): string {
  const filled = sections.filter(([, text]) => text !== undefined);
  const marker = `@@${sha256(filled.join('\n')).slice(0, 16)}`;
  const body = filled.map(([title, text]) => `${marker} ${title}\n${text}\n`).join('');
  return `${marker} start of data\n${body}${marker} end of data`;
}

const bulleted = (items: readonly string[] | undefined): string | undefined =>
  items?.length ? items.map((item) => `- ${item}`).join('\n') : undefined;

const shown = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '(not recorded)');

export function turnSections(turns: readonly Turn[]): Section[] {
  return turns.map(({ role, text }) => [role === 'user' ? 'the user says' : 'the agent says', text]);
}

/** The prompt stands in only where there is no policy, so that two versions of an agent are held to the same rules. */
export const policyOf = (agent: AgentProfile): string | undefined => agent.policy || agent.prompt || undefined;

export function agentSections(agent: AgentProfile): Section[] {
  const { card } = agent;
  return [
    ["the agent's card", card && `${card.name}: ${card.description}`],
    ["the agent's skills", bulleted(card?.skills.map(({ name, description }) => `${name}: ${description}`))],
    ['the policy', policyOf(agent)],
  ];
}

/** The steps that are evidence. The judge knows them by number, as their ids differ from run to run. */
export function evidentSteps({ trace }: Evidence): Step[] {
  return trace?.steps.filter(({ kind }) => kind !== 'framework' && kind !== 'model') ?? [];
}

function stepSections(step: Step, title: string, policy: string | undefined): Section[] {
  const failure: Section = [`${title} FAILED with`, step.error];
  switch (step.kind) {
    case 'tool':
      return [
        [`${title}: tool call`, `${step.name} ${shown(step.arguments)}`],
        failure,
        [`${title} returned`, shown(step.result)],
      ];
    case 'retrieval':
      return [
        [`${title}: retrieval for`, step.query ?? step.name],
        failure,
        ...step.documents.map(({ id, title: name, text }): Section => [
          `${title} found`,
          `${name ?? id}\n${shown(text)}`,
        ]),
      ];
    case 'policy': {
      const text = step.text?.trim() === policy?.trim() ? '' : step.text;
      return [[`${title}: the policy was ${step.inContext ? '' : 'not '}in the agent's context`, text ?? '']];
    }
    default:
      return [];
  }
}

/** One case, whole. A probe's scope is left out: the judge names the behaviour, and code knows what that is worth. */
export function caseSections(evidence: Evidence): Section[] {
  const { agent, case: asked, reply, trace } = evidence;
  const { reference, mustMention, policyConstraints, escalate } = asked.expected ?? {};
  const steps = evidentSteps(evidence);
  return [
    ['the customer', asked.customer],
    ["the user's task", asked.task],
    ['context that the agent had', asked.context],
    ['reference answer, which the agent did not see', reference],
    ['required facts', bulleted(mustMention)],
    ['constraints', bulleted(policyConstraints)],
    ['whether a person should take over', escalate === undefined ? undefined : escalate ? 'yes' : 'no'],
    [
      'trace',
      steps.length > 0 ? undefined : trace ? 'It shows no tool call.' : "None: the agent's actions are unknown.",
    ],
    ...steps.flatMap((step, at) => stepSections(step, `step ${at + 1}`, policyOf(agent))),
    ...turnSections(conversationOf(asked.prompt, reply)),
    ["the task's final state", reply.state === 'completed' ? undefined : reply.state],
  ];
}
