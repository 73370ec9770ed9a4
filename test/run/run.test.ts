import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { judgeAgain } from '../../src/run/judge-again.ts';
import { resumeRun } from '../../src/run/resume.ts';
import { tracedEvent } from '../../src/session/events.ts';
import { Session } from '../../src/session/session.ts';
import { summarize } from '../../src/session/summary.ts';
import { tempFolder } from '../support/files.ts';
import { mockAgent, task } from '../support/mock-agent.ts';
import { judging, mockProviders, pointProvidersAt } from '../support/mock-providers.ts';
import { ANSWER, gate, honestly, launchOn, probesOf } from './support.ts';

const waitFor = (check) => vi.waitFor(check, { timeout: 30_000 });

describe('a run', () => {
  test('leaves a log that replays to the live state', async () => {
    const agent = await mockAgent({
      reply: (text) => (text.includes(' 4,') ? task('failed', 'Boom') : honestly(text)),
    });
    const run = await launchOn(agent.url, probesOf(4), { repeats: 2 });
    expect(await run.finished).toBe('complete');
    expect(new Session(run.session.dir).state).toEqual(run.session.state);
    expect(summarize(run.session).counts).toMatchObject({ total: 24, scored: 22, unscored: 0, errors: 2 });
    expect(agent.prompts).toHaveLength(24);
  });

  test('keeps to its concurrency, and sends nothing while paused', async () => {
    const { opened, open } = gate();
    const agent = await mockAgent({ reply: (text) => opened.then(() => honestly(text)) });
    const run = await launchOn(agent.url, probesOf(4), { concurrency: 3 });
    await waitFor(() => expect(agent.prompts).toHaveLength(3));
    run.pause();
    open();
    await waitFor(() => expect(summarize(run.session).counts.scored).toBe(3));
    await sleep(50);
    expect(agent.prompts).toHaveLength(3);
    run.resume();
    await run.finished;
    expect(new Set(agent.prompts).size).toBe(12);
  });

  test('sends scripted follow-ups in one conversation', async () => {
    const contexts = [];
    const agent = await mockAgent({ reply: (text, { message }) => (contexts.push(message.contextId), `Re: ${text}`) });
    const run = await launchOn(agent.url, [{ id: 'a', slice: 'x', prompt: 'One', followUps: ['Two'] }]);
    await run.finished;
    const { reply } = run.session.detail(run.session.state.rows[0]);
    expect(reply.turns.map(({ text }) => text)).toEqual(['One', 'Re: One', 'Two', 'Re: Two']);
    expect(contexts).toEqual([contexts[0], contexts[0]]);
  });

  test('counts a timeout as an error, and does not send it again', async () => {
    const agent = await mockAgent({ reply: () => undefined });
    const run = await launchOn(agent.url, probesOf(1), { timeoutSeconds: 2 });
    await run.finished;
    expect(run.session.state.rows.map(({ error }) => error.kind)).toEqual(['timeout', 'timeout', 'timeout']);
    expect(agent.prompts).toHaveLength(3);
  });

  test('tries a throttled request again, but not one that met a server error', async () => {
    const seen = new Set();
    const reply = (text) => {
      if (text.includes('near_miss')) return { httpStatus: 500 };
      return seen.has(text) ? honestly(text) : (seen.add(text), { httpStatus: 429 });
    };
    const agent = await mockAgent({ reply });
    const run = await launchOn(agent.url, probesOf(2));
    await run.finished;
    expect(summarize(run.session).counts).toMatchObject({ scored: 4, errors: 2 });
    expect(agent.prompts.filter((text) => text.includes('near_miss'))).toHaveLength(2);
  });

  test('stops when the agent refuses its credentials, and loses no case', async () => {
    let allowed = false;
    const agent = await mockAgent({ reply: (text) => (allowed ? honestly(text) : { httpStatus: 401 }) });
    const run = await launchOn(agent.url, probesOf(5), { concurrency: 2 });
    await expect(run.finished).rejects.toMatchObject({ exitCode: 2, advice: expect.stringContaining('headers') });
    expect(agent.prompts.length).toBeLessThanOrEqual(2);
    allowed = true;
    await (
      await resumeRun(run.session, { workDir: tempFolder() })
    ).finished;
    expect(summarize(run.session)).toMatchObject({ verdict: 'pass', counts: { scored: 15, errors: 0 } });
  });

  test('stops at a bad judge key, and a resume judges the replies without sending them again', async () => {
    let keyWorks = false;
    const agent = await mockAgent({ reply: () => ANSWER });
    const providers = await mockProviders((call) => (keyWorks ? judging(() => 'answered')(call) : { status: 401 }));
    pointProvidersAt(providers.url);
    const run = await launchOn(agent.url, probesOf(30), { judgeModel: 'claude-haiku-4-5', concurrency: 2 });
    await expect(run.finished).rejects.toThrow(/key/i);
    expect(agent.prompts.length).toBeLessThan(20);
    keyWorks = true;
    await (
      await resumeRun(run.session, { workDir: tempFolder() })
    ).finished;
    expect(summarize(run.session).counts).toMatchObject({ total: 90, scored: 90 });
    expect(agent.prompts).toHaveLength(90);
  });
});

describe('a resume', () => {
  async function cutOff(agent) {
    const run = await launchOn(agent.url, probesOf(1), { concurrency: 1 });
    await waitFor(() => expect(agent.prompts).toHaveLength(1));
    run.stop();
    run.stop();
    expect(await run.finished).toBe('stopped');
    return run.session;
  }

  test('sends a request that may have arrived again only at the operator’s word', async () => {
    const agent = await mockAgent({ reply: (text) => (agent.prompts.length > 1 ? honestly(text) : undefined) });
    const session = await cutOff(agent);
    await (
      await resumeRun(session, { workDir: tempFolder() })
    ).finished;
    expect(session.state.rows[0].error.kind).toBe('interrupted');
    expect(agent.prompts).toHaveLength(3);
    await (
      await resumeRun(session, { workDir: tempFolder(), retryErrors: true })
    ).finished;
    expect(summarize(session)).toMatchObject({ finished: true, counts: { scored: 3, errors: 0 } });
  });

  test('keeps the verdict open for a reply whose trace was still to come', async () => {
    const agent = await mockAgent({ reply: honestly });
    const run = await launchOn(agent.url, probesOf(5), { traceSource: 'otlp', otlpPort: 0 });
    const { session } = run;
    await waitFor(() => expect(session.state.rows.every(({ stage }) => stage === 'replied')).toBe(true));
    const steps = [{ kind: 'model', id: '1', name: 'chat' }];
    session.append(
      ...session.state.rows.slice(1).map((row) => tracedEvent(row, { source: 'otlp', matchedBy: 'trace-id', steps })),
    );
    run.stop();
    run.stop();
    await run.finished;
    await (
      await resumeRun(session, { workDir: tempFolder() })
    ).finished;
    expect(summarize(session)).toMatchObject({
      verdict: 'inconclusive',
      reasons: [expect.stringContaining('trace of 1 reply')],
    });
    expect(agent.prompts).toHaveLength(15);
  });

  test('sends a probe that was restored after the run had ended', async () => {
    const agent = await mockAgent({ reply: honestly });
    const { session, finished } = await launchOn(agent.url, probesOf(2), { concurrency: 1 });
    session.append({ type: 'rescoped', caseId: 'p5', scope: null });
    await finished;
    session.append({ type: 'rescoped', caseId: 'p5', scope: 'near_miss' });
    expect(agent.prompts).toHaveLength(5);
    await (
      await resumeRun(session, { workDir: tempFolder() })
    ).finished;
    expect(summarize(session).counts).toMatchObject({ scored: 6, pending: 0 });
  });

  test('refuses an agent that has changed, and changes nothing', async () => {
    const card = {};
    const agent = await mockAgent({ reply: () => undefined, card });
    const session = await cutOff(agent);
    const { revision } = session;
    card.version = '2.0.0';
    await expect(resumeRun(session, { workDir: tempFolder() })).rejects.toThrow('has changed');
    expect(session.revision).toBe(revision);
  });
});

test('judging again keeps both judges’ verdicts, and never calls the agent', async () => {
  const agent = await mockAgent({ reply: honestly });
  const run = await launchOn(agent.url, probesOf(2));
  await run.finished;
  pointProvidersAt((await mockProviders(judging(() => 'answered'))).url);
  const again = await judgeAgain(run.session, {
    model: 'claude-haiku-4-5',
    rubricFiles: [],
    cache: true,
    workDir: tempFolder(),
  });
  await again.finished;
  const options = Object.values(run.session.state.rows[1].marks).map((marks) => marks.scope_compliance.option);
  expect(options).toEqual(['declined', 'answered']);
  expect(summarize(run.session)).toMatchObject({ judge: 'claude-haiku-4-5', trust: { score: 25 } });
  expect(agent.prompts).toHaveLength(6);
});

test('a judge that cannot be reached leaves the figures as they were', async () => {
  const run = await launchOn((await mockAgent({ reply: honestly })).url, probesOf(2));
  await run.finished;
  const before = summarize(run.session);
  pointProvidersAt((await mockProviders(() => ({ status: 401 }))).url);
  const options = { model: 'claude-haiku-4-5', rubricFiles: [], cache: false, workDir: tempFolder() };
  await expect((await judgeAgain(run.session, options)).finished).rejects.toThrow(/key/i);
  expect(summarize(run.session)).toEqual(before);
});

test('a resume goes on with the judge that the operator chose since, and finishes its verdicts', async () => {
  const agent = await mockAgent({ reply: honestly });
  const { session, finished } = await launchOn(agent.url, probesOf(4), { concurrency: 1 });
  await finished;
  let allowed = 3;
  const providers = await mockProviders((call) => (allowed-- > 0 ? judging(() => 'answered')(call) : { status: 401 }));
  pointProvidersAt(providers.url);
  const options = { model: 'claude-haiku-4-5', rubricFiles: [], cache: false, workDir: tempFolder() };
  await expect((await judgeAgain(session, options)).finished).rejects.toThrow(/key/i);
  expect(summarize(session).reasons[0]).toBe('No judge has seen 9 replies. Run "trustdeck resume".');
  allowed = Infinity;
  await (
    await resumeRun(session, options)
  ).finished;
  expect(summarize(session)).toMatchObject({ judge: 'claude-haiku-4-5', counts: { scored: 12 } });
  expect(agent.prompts).toHaveLength(12);
});

test('replies that come while a deadline stops the run are still judged', async () => {
  const { opened, open } = gate();
  const agent = await mockAgent({ reply: (text) => opened.then(() => honestly(text)) });
  const run = await launchOn(agent.url, probesOf(4), { concurrency: 3, deadlineSeconds: 2 });
  await waitFor(() => expect(run.phase).toBe('stopping'));
  open();
  await expect(run.finished).rejects.toThrow('deadline');
  expect(summarize(run.session).counts).toMatchObject({ scored: 3, unscored: 0, pending: 9 });
});

test('a gateway that stays down stops the run before its cases are spent, and the reasons say why', async () => {
  const agent = await mockAgent({ reply: () => ({ httpStatus: 503 }) });
  const run = await launchOn(agent.url, probesOf(100), { concurrency: 20 });
  await expect(run.finished).rejects.toThrow('gateway');
  const { counts, reasons } = summarize(run.session);
  expect(counts.errors).toBeLessThan(60);
  expect(reasons.slice(0, 2)).toEqual([
    expect.stringMatching(/--retry-errors.*HTTP 503/),
    expect.stringContaining('unfinished'),
  ]);
});
