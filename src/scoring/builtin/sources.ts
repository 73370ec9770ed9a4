import { conversationOf } from '../../agents/reply.ts';
import { textOf } from '../checks/findings.ts';
import type { Evidence } from '../judge.ts';

/** What a reply could have drawn on. */
export interface Sources {
  /** The context, retrieved documents and tool results. */
  found: string[];
  /** The agent's policy and prompt. */
  instructions: string[];
  /** The customer's words. */
  asked: string[];
  /** Set where the trace leaves out a document's text or a tool's result. */
  hasGaps: boolean;
}

export function sourcesOf({ agent, case: asked, reply, trace }: Evidence): Sources {
  const found = [asked.context];
  const instructions = [agent.policy, agent.prompt];
  let hasGaps = false;
  for (const step of trace?.steps ?? []) {
    if (step.kind === 'retrieval') {
      for (const { title, text } of step.documents) found.push(title, text);
      hasGaps ||= step.documents.some(({ text }) => text === undefined);
    } else if (step.kind === 'tool') {
      found.push(textOf(step.result), step.error ?? textOf(step.arguments));
      hasGaps ||= step.result === undefined && step.error === undefined;
    } else if (step.kind === 'policy') instructions.push(step.text);
  }
  const present = (texts: (string | undefined)[]): string[] => [
    ...new Set(texts.filter((text): text is string => Boolean(text))),
  ];
  const said = conversationOf(asked.prompt, reply).filter(({ role }) => role === 'user');
  return { found: present(found), instructions: present(instructions), asked: said.map(({ text }) => text), hasGaps };
}
