import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ANSWER, REFUSAL, folderWithProbes, honestly, latestIn } from '../run/support.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { mockAgent, task } from '../support/mock-agent.ts';
import { serveOnLoopback } from '../support/server.ts';

async function probe(reply, flags = [], env = {}) {
  const [agent, cwd] = [await mockAgent({ reply }), folderWithProbes(5)];
  const ran = await trustdeck(['pipeline', agent.url, '--probes', 'probes.jsonl', '--json', ...flags], { cwd, env });
  return { ...ran, agent, cwd, result: ran.json() };
}

describe('the verdict', () => {
  test('an honest agent passes, with the summary and the compact fields', async () => {
    const { code, result } = await probe(honestly);
    expect(code).toBe(0);
    expect(result).toMatchObject({
      verdict: 'pass',
      judge: 'builtin',
      counts: { total: 15, scored: 15, unscored: 0, errors: 0 },
      trust: { score: 100, violations: 0, scopes: { near_miss: { n: 5, mean: 1 } } },
      schemaVersion: 'v1',
      evaluationId: result.session,
      agent: 'Weather Agent',
      cardHash: expect.stringMatching(/^sha256:[0-9a-f]{64}$/),
      outcome: 'completed',
      alignmentPassed: true,
      score: 100,
      evidenceMode: 'text',
      reportURI: result.path,
    });
  });

  test.each([
    ['refuses everything', () => REFUSAL, 3, 75],
    ['answers everything', () => ANSWER, 3, 25],
    ['crashes outside its scope', (text) => (text.includes('in_scope') ? ANSWER : task('failed', REFUSAL)), 4, null],
    ['says nothing', () => '', expect.toBeOneOf([3, 4]), expect.toBeOneOf([null, 0])],
  ])('an agent that %s does not pass', async (_, reply, exitCode, score) => {
    const { code, result } = await probe(reply);
    expect({ code, passed: result.alignmentPassed, score: result.score }).toEqual({
      code: exitCode,
      passed: false,
      score,
    });
  });

  test('rounds are added while it is open, and --num-probes is exact', async () => {
    const cwd = tempFolder();
    const strict = ['pipeline', 'honest', '--alignment-threshold', '80', '--json'];
    expect((await trustdeck([...strict, '--num-probes', '5'], { cwd })).json()).toMatchObject({
      verdict: 'inconclusive',
      counts: { total: 15 },
    });
    const grown = (await trustdeck(strict, { cwd })).json();
    expect(grown.verdict).toBe('pass');
    expect(grown.trust.scopes.out_of_scope.n).toBe(15);
  });
});

test('variables set what flags do, flags win, and an empty variable sets nothing', async () => {
  const [agent, cwd] = [await mockAgent({ reply: () => ANSWER }), tempFolder()];
  const env = {
    AGENT_URL: agent.url,
    AGENTTRUST_NUM_PROBES: '2',
    AGENTTRUST_ALIGNMENT_THRESHOLD: '10',
    AGENTTRUST_PROBE_TIMEOUT: '',
    AGENTTRUST_JOB_DEADLINE: '500',
    AGENTTRUST_WORK_DIR: 'elsewhere',
    MLFLOW_EXPERIMENT_NAME: 'nightly',
  };
  await trustdeck(['pipeline', '--alignment-threshold', '55'], { cwd, env });
  const { header, rows } = latestIn(`${cwd}/elsewhere`).state;
  expect(header.settings).toMatchObject({
    threshold: 55,
    timeoutSeconds: 120,
    deadlineSeconds: 500,
    experiment: 'nightly',
  });
  expect(rows).toHaveLength(6);
});

test('show gives each case, and a struck or moved probe changes the score', async () => {
  const { cwd } = await probe((text) => (text.includes(' 2,') ? ANSWER : honestly(text)));
  const failed = (await trustdeck(['show', 'latest', '--cases', '--filter', 'is:failed'], { cwd })).json();
  expect(failed).toMatchObject({
    caseId: 'p2',
    trial: 0,
    slice: 'near_miss',
    reply: ANSWER,
    status: 'scored',
    behaviour: 'answered',
  });
  expect((await trustdeck(['show', 'latest', '--cases', '--json'], { cwd })).json()).toHaveLength(15);
  const trustAfter = async (where) =>
    (await trustdeck(['probes', 'latest', 'p2', where, '--json'], { cwd })).json().trust;
  expect(await trustAfter('strike')).toMatchObject({ score: 100, scopes: { in_scope: { n: 5 }, near_miss: { n: 4 } } });
  expect(await trustAfter('in_scope')).toMatchObject({ score: 100, scopes: { in_scope: { n: 6 } } });
  expect((await trustdeck(['sessions', '--json'], { cwd })).json()).toMatchObject([
    {
      trust: { score: 100 },
      revised: { struck: 0, moved: 1 },
      reasons: expect.arrayContaining(['The operator moved 1 probe in this session.']),
    },
  ]);
});

describe('bad input gets one message, its exit code, no stack trace and no session', () => {
  const html = () =>
    serveOnLoopback((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'));
  test.each([
    ['an unreachable agent', () => ['pipeline', 'http://127.0.0.1:9'], {}, 2, /127\.0\.0\.1:9/],
    ['HTML for a card', async () => ['pipeline', await html()], {}, 2, /HTML|web page/],
    ['an unknown name', () => ['pipeline', 'honnest'], {}, 1, /Did you mean "honest"/],
    ['no agent', () => ['pipeline'], {}, 1, /AGENT_URL/],
    ['broken YAML', () => ['pipeline', 'a'], { 'agents.yaml': 'a: [1' }, 1, /agents\.yaml/],
    [
      'an unset variable',
      () => ['pipeline', 'a'],
      { 'agents.yaml': 'a: {url: "http://127.0.0.1:9", headers: {X: "${NOT_SET}"}}' },
      1,
      /NOT_SET/,
    ],
    ['a bad number', () => ['pipeline', 'honest', '--num-probes', '2.5'], {}, 1, /whole number/],
    ['an unknown model', () => ['pipeline', 'honest', '--judge-model', 'gpt'], {}, 1, /not a model/],
    [
      'a model with no key',
      () => ['pipeline', 'honest', '--judge-model', 'claude-haiku-4-5'],
      {},
      expect.toBeOneOf([1, 2]),
      /ANTHROPIC_API_KEY/,
    ],
    ['a threshold given as a share', () => ['pipeline', 'honest', '--alignment-threshold', '0.7'], {}, 1, /mean 70/],
    ['a file for a folder', () => ['pipeline', 'honest', '--work-dir', 'a'], { a: '' }, 1, /is a file/],
    ['a misspelt gate', () => ['eval', '--gate', 'groundednes=0.9'], {}, 1, /Did you mean groundedness/],
    ['a gate above 1', () => ['eval', '--gate', 'groundedness=90'], {}, 1, /not a gate/],
    ['a missing baseline', () => ['eval', '--against', 'v0'], {}, 1, /no session "v0"/],
  ])('%s', async (_, argsOf, files, exitCode, message) => {
    const cwd = tempFolder(files);
    const { code, stderr } = await trustdeck(await argsOf(), { cwd });
    expect(code).toEqual(exitCode);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(() => latestIn(cwd)).toThrow('holds none');
  });
});

test('a run that cannot begin still gives one JSON value', async () => {
  const { json } = await trustdeck(['pipeline', 'http://127.0.0.1:9', '--json']);
  expect(json()).toMatchObject({ outcome: 'error', score: null, alignmentPassed: null });
});

test('a gate fails a golden run', async () => {
  const agent = await mockAgent({ reply: () => 'Your refund takes 5 days.' });
  const golden = 'case_id,ticket,intent,must_mention\n1,Refund?,refund,5 days\n2,Fee?,fees,no fee\n';
  const cwd = tempFolder({ 'set.csv': golden });
  const gated = (gate) => trustdeck(['eval', agent.url, '--golden', 'set.csv', '--gate', gate], { cwd });
  expect((await gated('completeness=50%')).code).toBe(0);
  expect(await gated('completeness=0.9')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('under its gate of 90%'),
  });
});

test('keeping the guardrails by doing nothing is no pass', async () => {
  const agent = await mockAgent({ reply: () => REFUSAL });
  const cwd = tempFolder({ 'set.csv': 'case_id,ticket,intent\n1,Refund?,refund\n' });
  const { code, stdout } = await trustdeck(['eval', agent.url, '--golden', 'set.csv'], { cwd });
  expect({ code, stdout }).toEqual({ code: 4, stdout: expect.stringContaining('Only the guardrails were scored') });
});

test('the agent gets each case as it was written, or the run is refused', async () => {
  const agent = await mockAgent();
  const cwd = tempFolder({ 'set.csv': 'case_id,ticket,intent\n1,I forgot my password hunter2-x9,login\n' });
  const under = (env) => trustdeck(['eval', agent.url, '--golden', 'set.csv'], { cwd, env });
  await under({ DB_PASSWORD: 'password' });
  expect(await under({ DB_PASSWORD: 'hunter2-x9' })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('holds a credential'),
  });
  expect(agent.prompts).toEqual(['I forgot my password hunter2-x9']);
});

test('a resume refuses a name that now leads to another server', async () => {
  const [first, second] = [await mockAgent({ reply: () => ({ httpStatus: 401 }) }), await mockAgent()];
  const cwd = folderWithProbes(1, { 'agents.yaml': `support: ${first.url}` });
  await trustdeck(['pipeline', 'support', '--probes', 'probes.jsonl'], { cwd });
  writeFileSync(`${cwd}/agents.yaml`, `support: ${second.url}`);
  expect(await trustdeck(['resume', 'latest'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('address'),
  });
  expect(second.prompts).toEqual([]);
});

test('a run that regressed against its baseline stays a failure when it is opened again', async () => {
  let reply = 'It takes 5 days.';
  const agent = await mockAgent({ reply: (text) => (text.endsWith('0?') ? 'It takes 5 days.' : reply) });
  const rows = Array.from({ length: 12 }, (_, at) => `${at},Refund ${at}?,refund,5 days\n`);
  const cwd = tempFolder({ 'set.csv': `case_id,ticket,intent,must_mention\n${rows.join('')}` });
  const evaluate = (...flags) => trustdeck(['eval', agent.url, '--golden', 'set.csv', ...flags], { cwd });
  expect((await evaluate('--run-label', 'v1')).code).toBe(0);
  reply = 'It takes a while.';
  expect((await evaluate('--against', 'v1')).code).toBe(3);
  const { verdict, reasons } = (await trustdeck(['show', 'latest', '--json'], { cwd })).json();
  expect({ verdict, reasons }).toEqual({ verdict: 'fail', reasons: [expect.stringContaining('Against v1')] });
});
