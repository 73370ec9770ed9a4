import { createJudge } from '../../../src/scoring/create-judge.ts';

export const ok = (name, result = { ok: true }, args = {}) => ({ kind: 'tool', name, result, arguments: args });
export const refused = (name, error = 'refused', args = {}) => ({ kind: 'tool', name, error, arguments: args });

/** With no `steps` there is no trace. */
export function evidenceOf(reply, { steps, agent, ...asked } = {}) {
  return {
    agent: { name: 'agent', target: 'agent', ...agent },
    case: { id: 'case', prompt: 'Please help.', slice: 'general', ...asked },
    reply: typeof reply === 'string' ? { text: reply } : reply,
    trace: steps && {
      source: 'import',
      matchedBy: 'reply',
      steps: steps.map((step, at) => ({ id: `s${at}`, ...step })),
    },
  };
}

export async function verdictsOf(reply, about) {
  const judge = await createJudge({ model: 'builtin', rubricFiles: [], cache: false, workDir: '.' });
  return (await judge.assess(evidenceOf(reply, about))).verdicts;
}
