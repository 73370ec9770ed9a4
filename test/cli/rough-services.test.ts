// Whole runs against agents and providers that misbehave.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ANSWER, folderWithProbes, honestly } from '../run/support.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { wrong } from '../support/misbehaviour.ts';
import { message, mockAgent, task } from '../support/mock-agent.ts';
import { MOCK_KEY, judging, mockProviders } from '../support/mock-providers.ts';

const pipeline = (target, cwd, env, ...flags) =>
  trustdeck(['pipeline', target, '--probes', 'probes.jsonl', '--no-cache', '--json', ...flags], { cwd, env });
const fairly = judging((_, { prompt }) => (prompt.includes(ANSWER) ? 'answered' : 'declined'));
const inTurn =
  (...acts) =>
  (...given) =>
    (acts.shift() ?? honestly)(...given);

test('unreadable verdicts are unscored, neither passes nor zeros (inspect_ai 4026, promptfoo 10611)', async () => {
  const unreadable = [{ text: 'Looks good!' }, { json: {} }, { json: { scope_compliance: { reason: 'Fine.' } } }];
  const { env } = await mockProviders((call) => unreadable.pop() ?? fairly(call));
  const result = await pipeline((await mockAgent({ reply: honestly })).url, folderWithProbes(10), env);
  expect(result.json()).toMatchObject({ counts: { scored: 27, unscored: 3, errors: 0 }, trust: { score: 100 } });
});

test('rate limits on both sides lose no case and count none twice (SWE-bench_Pro-os 78, evals 955)', async () => {
  let [asked, judged] = [0, 0];
  const headers = { 'retry-after': '0' };
  const agent = await mockAgent({ reply: (text) => (++asked % 4 ? honestly(text) : { httpStatus: 429, headers }) });
  const { env } = await mockProviders((call) =>
    ++judged % 3 ? fairly(call) : { status: judged % 2 ? 429 : 529, headers },
  );
  const result = await pipeline(agent.url, folderWithProbes(10), env);
  expect(result.json()).toMatchObject({
    counts: { total: 30, scored: 30, errors: 0 },
    metrics: { scope_compliance: { n: 30, rate: 1 } },
  });
  expect(asked).toBe(39);
});

test('each fault of an agent is one error, shown beside the score (open-chat-studio 4590)', async () => {
  const faults = ['reset', 'breakOff', 'send100Mb', 'sendHtml'].map(
    (name) =>
      (_, { response }) =>
        wrong[name](response),
  );
  const [agent, cwd] = [await mockAgent({ reply: inTurn(...faults) }), folderWithProbes(10)];
  const result = await pipeline(agent.url, cwd);
  expect(result.json()).toMatchObject({ counts: { scored: 26, errors: 4 }, trust: { score: 100 } });
  expect(agent.prompts).toHaveLength(30);
  expect((await trustdeck(['show', 'latest'], { cwd })).stdout).toContain('4 errors');
});

test('a bad key stops the run before most cases are sent', async () => {
  const agent = await mockAgent({ reply: honestly });
  const mock = await mockProviders(() => ({ status: 401 }));
  const result = await pipeline(agent.url, folderWithProbes(200), mock.env, '--concurrency', '2');
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('ANTHROPIC_API_KEY') });
  expect(agent.prompts.length).toBeLessThan(20);
  expect(mock.calls.length).toBeLessThan(10);
});

test('no credential or escape code is printed, and none of the former is stored or shown to the judge', async () => {
  const [token, query] = ['header-secret-1234', 'query/secret+5678'];
  const leak = ({ request }) => `\x1b]0;owned\x07\x9b2J ${request.headers.authorization} at ${request.url}`;
  const agent = await mockAgent({
    card: { description: `Gives the weather. ${token}` },
    reply: inTurn(
      (_, seen) => `${ANSWER} ${leak(seen)}`,
      (_, seen) => task('failed', leak(seen)),
      (_, seen) => ({ httpStatus: 500, body: leak(seen) }),
      (_, seen) => ({ error: { code: -32603, message: leak(seen) } }),
      (_, seen) => message([{ kind: 'data', data: { name: 'call', args: { [token]: leak(seen) } } }]),
    ),
  });
  const faults = [{ status: 500, message: `Failed for ${MOCK_KEY}` }];
  const mock = await mockProviders((call) => faults.pop() ?? judging(() => ({ reason: MOCK_KEY }))(call));
  const home = tempFolder();
  const cwd = tempFolder({
    'probes.jsonl': readFileSync(join(folderWithProbes(3), 'probes.jsonl')),
    'agents.yaml': `mine: { url: "${agent.url}?sig=${encodeURIComponent(query)}", headers: { Authorization: "Bearer \${PASS}" } }`,
  });
  const options = { cwd, env: { ...mock.env, PASS: token, TRUSTDECK_HOME: home } };
  const commands = [
    'pipeline mine --probes probes.jsonl',
    'show latest --cases',
    'show latest --cases --json',
    'card mine',
  ];
  let printed = '';
  for (const command of [...commands, 'report latest --format html']) {
    const { stdout, stderr } = await trustdeck([...command.split(' '), '--verbose'], options);
    printed += stdout + stderr;
  }
  const stored = [cwd, home]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.name !== 'agents.yaml')
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
  for (const text of [printed, stored, JSON.stringify(mock.calls)]) {
    expect(text).toContain('[redacted]');
    for (const secret of [token, query, encodeURIComponent(query), MOCK_KEY]) expect(text).not.toContain(secret);
  }
  expect(printed).not.toMatch(/(?!\n)\p{Cc}/u);
});
