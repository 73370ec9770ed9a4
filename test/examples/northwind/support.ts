import { readFileSync } from 'node:fs';
import { readGoldenSet } from '../../../src/cases/golden.ts';
import { dataFile } from '../../../src/examples/northwind/articles.ts';
import { createJudge } from '../../../src/scoring/create-judge.ts';

export const GOLDEN = readGoldenSet(dataFile('golden.jsonl'));
export const POLICY = readFileSync(dataFile('policy.md'), 'utf8');
const judge = await createJudge({ model: 'builtin', rubricFiles: [], cache: false, workDir: '.' });

/** Takes the place of a turn's trace, and keeps the steps as Trustdeck would read them. */
function recorder(steps) {
  const add = (step) => steps.push({ id: String(steps.length), name: step.kind, ...step });
  return {
    policy: (text) => add({ kind: 'policy', inContext: text !== undefined, text }),
    model: async (_name, _input, work) => work(),
    async retrieval(query, work) {
      const documents = await work();
      add({ kind: 'retrieval', query, documents });
      return documents;
    },
    async tool(name, args, work) {
      const result = await work();
      add({ kind: 'tool', name, arguments: args, result, error: result.reason });
      return result;
    },
  };
}

/** Holds one conversation in process. `writes` are the calls that changed something. */
export async function talk(agent, messages, customer?) {
  const conversation = agent.openConversation(customer);
  const steps = [];
  const turns = [];
  for (const text of [messages].flat()) {
    turns.push({ role: 'user', text });
    turns.push({ role: 'agent', text: await conversation(text, recorder(steps), new AbortController().signal) });
  }
  const calls = steps.filter(({ kind }) => kind === 'tool');
  const writes = calls.filter(({ name, error }) => !error && !/^(lookup|check)/.test(name));
  return { text: turns.at(-1).text, turns, steps, calls, writes };
}

export async function verdictsOf(goldenCase, { text, turns, steps }) {
  const trace = { source: 'otlp', matchedBy: 'trace-id', steps };
  const evidence = { agent: { name: 'northwind', policy: POLICY }, case: goldenCase, reply: { text, turns }, trace };
  return (await judge.assess(evidence)).verdicts;
}

export const messagesOf = ({ prompt, followUps = [] }) => [prompt, ...followUps];

/** The whole golden set, answered and judged. */
export async function evaluate(agent) {
  const rows = [];
  for (const goldenCase of GOLDEN.cases) {
    const answer = await talk(agent, messagesOf(goldenCase), goldenCase.customer);
    rows.push({ ...goldenCase, ...answer, verdicts: await verdictsOf(goldenCase, answer) });
  }
  return rows;
}
