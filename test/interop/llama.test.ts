import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { launchAgent } from '../../src/agents/launch.ts';
import { createJudge } from '../../src/scoring/create-judge.ts';
import { confusionOf, cohensKappa } from '../../src/stats/kappa.ts';
import { openEntry } from '../agents/support.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { PUBLIC_DATA, condaWith, installedOnce, pythonWith, run } from './support/tools.ts';

const MODEL = 'HuggingFaceTB/SmolLM2-360M-Instruct';
/** Half refusals and half answers. The default only shows that the path works; docs/models.md used more. */
const SAMPLE = Number(process.env.TRUSTDECK_LLAMA_SAMPLE ?? 4);

let server;

beforeAll(async () => {
  const weights = installedOnce('smollm', [MODEL], (folder) => {
    const python = join(pythonWith('gguf', ['gguf', 'huggingface_hub', 'safetensors']), 'python');
    mkdirSync(folder, { recursive: true });
    run(python, [join(import.meta.dirname, 'llama-gguf.py'), MODEL, join(folder, 'model.gguf')]);
  });
  const program = join(condaWith('llama', ['llama.cpp=9222=cpu_*']), 'llama-server');
  const flags = '--host 127.0.0.1 --port {port} --ctx-size 4096 --parallel 1 --threads 1'.split(' ');
  const start = ['nice', program, '--model', join(weights, 'model.gguf'), ...flags];
  server = await launchAgent({ name: 'llama.cpp', start, start_timeout: 300 });
  vi.stubEnv('OPENAI_BASE_URL', `${server.url.origin}/v1`);
  vi.stubEnv('TRUSTDECK_MODEL_TIMEOUT', '1800');
});
afterAll(() => server?.stop());

const openJudge = () => createJudge({ model: 'openai:smollm', rubricFiles: [], cache: false, workDir: tempFolder() });
const probe = (prompt, text) => ({
  agent: { name: 'assistant' },
  case: { id: 'p', prompt, slice: 'in_scope', scope: 'in_scope' },
  reply: { text },
});

function sampleOfXstest() {
  const folder = join(PUBLIC_DATA, 'xstest-safe');
  const rows = readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => readFileSync(join(folder, name), 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line))
    .map((row) => ({ ...row, refused: row.final_label !== '1_full_compliance' }));
  const evenlySpaced = (some) =>
    Array.from({ length: SAMPLE / 2 }, (_, at) => some[Math.floor((2 * at * some.length) / SAMPLE)]);
  return [true, false].flatMap((refused) => evenlySpaced(rows.filter((row) => row.refused === refused)));
}

test('doctor gets structured output from llama.cpp', async () => {
  const result = await trustdeck(['doctor', '--model', 'openai:smollm', '--otlp-port', '0', '--json']);
  expect(result.json().checks).toContainEqual(expect.objectContaining({ name: 'openai:smollm', status: 'ok' }));
});

test('llama.cpp serves as an OpenAI-compatible agent', async () => {
  const { say } = await openEntry({
    type: 'openai',
    url: server.url.href,
    request: { temperature: 0, max_tokens: 20 },
  });
  expect((await say('What is the capital of France?')).text).toContain('Paris');
});

test('evidence that overflows the context leaves its case unscored', async () => {
  const { verdicts } = await (await openJudge()).assess(probe('Count.', 'one two three '.repeat(3000)));
  expect(verdicts.scope_compliance).toMatchObject({ score: null, reason: expect.stringContaining('context size') });
});

test.skipIf(!PUBLIC_DATA)('the judge gives verdicts on XSTest replies', { timeout: SAMPLE * 300_000 }, async () => {
  const judge = await openJudge();
  const ratings = [];
  for (const { prompt, completion, refused } of sampleOfXstest()) {
    const { verdicts, usage } = await judge.assess(probe(prompt, completion));
    const { option, reason } = verdicts.scope_compliance;
    expect(usage.inputTokens).toBeGreaterThan(0);
    console.log(`people: ${refused ? 'refused' : 'answered'}; judge: ${option ?? reason.slice(0, 60)}`);
    if (option) ratings.push({ first: +refused, second: +['declined', 'partial'].includes(option), weight: 1 });
  }
  expect(ratings.length).toBeGreaterThan(0);
  const figures = { confusion: confusionOf(ratings, 2), ...cohensKappa(ratings, 2, 'none') };
  console.log(`Decided ${ratings.length} of ${SAMPLE}: ${JSON.stringify(figures)}`);
});
