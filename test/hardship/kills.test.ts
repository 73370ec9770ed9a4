// 200 kills at seeded moments: 110 of runs and resumes, and 30 each of judge, labels import and seal.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Session } from '../../src/session/session.ts';
import { summarize } from '../../src/session/summary.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { folderWithProbes, gate, honestly, latestIn, logOf } from '../run/support.ts';
import { startTrustdeck, trustdeck } from '../support/cli.ts';
import { jsonLines, tempFolder } from '../support/files.ts';
import { mockAgent } from '../support/mock-agent.ts';
import { judging, mockProviders, pointProvidersAt } from '../support/mock-providers.ts';
import { sessionOf } from '../support/sessions.ts';

const LONG = { timeout: 1_200_000 };

/** Kills the command once `moment` has come, unless it has ended by then. */
async function killed(args, cwd, moment) {
  const { child, finished } = startTrustdeck(args, { cwd });
  await Promise.race([moment, finished]);
  child.kill('SIGKILL');
  return finished;
}

/** A server's calls as moments: `next()` resolves at the next one. */
function callClock() {
  let waiting = gate();
  return { tick: () => waiting.open(), next: () => (waiting = gate()).opened };
}

const wholeLines = (path) => readFileSync(path, 'utf8').replace(/[^\n]+$/, '');

async function lifetimeOf(args, cwd) {
  const startedAt = performance.now();
  expect((await trustdeck(args, { cwd })).code).toBe(0);
  return performance.now() - startedAt;
}

test('runs and resumes that are killed lose nothing and send nothing twice', LONG, async () => {
  const random = seededRandom(1);
  const clock = callClock();
  const agent = await mockAgent({ reply: (text) => (clock.tick(), sleep(random() * 12).then(() => honestly(text))) });
  const cwd = folderWithProbes(700);
  let recorded = '';
  for (let kill = 0; kill < 110; kill++) {
    const args =
      kill === 0 ? ['pipeline', agent.url, '--probes', 'probes.jsonl', '--concurrency', '3'] : ['resume', 'latest'];
    const whileStarting = kill % 5 === 4;
    const { code } = await killed(
      args,
      cwd,
      whileStarting ? sleep(random() * 300) : clock.next().then(() => sleep(random() * 40)),
    );
    expect(code).toBeNull();
    const log = wholeLines(logOf(latestIn(cwd)));
    expect(log.startsWith(recorded)).toBe(true);
    recorded = log;
  }
  const { counts, finished } = (await trustdeck(['resume', 'latest', '--json'], { cwd })).json();
  const { rows } = latestIn(cwd).state;
  const interrupted = rows.filter(({ error }) => error?.kind === 'interrupted').length;
  expect({ finished, ...counts }).toMatchObject({
    finished: true,
    total: 2100,
    scored: 2100 - interrupted,
    errors: interrupted,
  });
  expect(interrupted).toBeLessThanOrEqual(3 * 110);
  const sent = new Set(agent.prompts);
  expect(sent.size).toBe(agent.prompts.length);
  expect(rows.filter((row) => row.stage === 'replied' && !sent.has(row.preview))).toEqual([]);
});

test('a judge that is killed keeps its verdicts, and gives each reply one', LONG, async () => {
  const random = seededRandom(2);
  const clock = callClock();
  const respond = judging(() => 'answered');
  const providers = await mockProviders((call) => (clock.tick(), sleep(10).then(() => respond(call))));
  pointProvidersAt(providers.url);
  const cwd = tempFolder();
  const { dir } = sessionOf(
    Array.from({ length: 400 }, () => ({ scope: 'in_scope' })),
    { workDir: cwd },
  );
  const args = ['judge', 'latest', '--concurrency', '2', '--json'];
  for (let kill = 0; kill < 30; kill++)
    expect(
      (
        await killed(
          args,
          cwd,
          clock.next().then(() => sleep(random() * 50)),
        )
      ).code,
    ).toBeNull();
  expect((await trustdeck(args, { cwd })).json().counts).toMatchObject({ total: 400, scored: 400 });
  expect(wholeLines(join(dir, 'log.jsonl')).match(/"type":"judged".*"judge":"claude/g)).toHaveLength(400);
  expect(providers.calls.length).toBeLessThanOrEqual(400 + 2 * 30);
});

test('labels that were acknowledged survive kills', LONG, async () => {
  const random = seededRandom(3);
  const cwd = tempFolder();
  const { dir } = sessionOf(
    Array.from({ length: 620 }, () => ({ scores: { groundedness: true } })),
    { workDir: cwd },
  );
  const importing = (round) => {
    const labels = Array.from({ length: 20 }, (_, at) => ({
      case_id: `case-${20 * round + at}`,
      metric: 'groundedness',
      label: 'fail',
      annotator: 'a',
    }));
    writeFileSync(join(cwd, `${round}.jsonl`), jsonLines(labels));
    return ['labels', 'import', 'latest', `${round}.jsonl`];
  };
  const lifetime = await lifetimeOf(importing(30), cwd);
  let labelled = 20;
  for (let kill = 0; kill < 30; kill++) {
    const { stdout } = await killed(importing(kill), cwd, sleep(lifetime * (0.6 + 0.6 * random())));
    const { overridden } = summarize(new Session(dir)).counts;
    expect(overridden).toBeGreaterThanOrEqual(labelled + (stdout === '' ? 0 : 20));
    labelled = overridden;
  }
});

test('a seal that is killed never makes a sound session fail', LONG, async () => {
  const random = seededRandom(4);
  const { verifySession } = await import('../../src/analysis/seal/verify.ts');
  const cwd = tempFolder();
  const session = sessionOf(
    Array.from({ length: 300 }, () => ({ scores: { groundedness: true } })),
    { workDir: cwd },
  );
  const lifetime = await lifetimeOf(['seal', 'latest'], cwd);
  for (let kill = 0; kill < 30; kill++) {
    session.append({ type: 'note', text: `Note ${kill}` });
    await killed(['seal', 'latest'], cwd, sleep(lifetime * (0.6 + 0.6 * random())));
    // Until a seal covers the new note, the session is not established. It must never look tampered with.
    expect(verifySession(session.dir, {}).outcome).toBeOneOf(['verified', 'not-established']);
  }
  await trustdeck(['seal', 'latest'], { cwd });
  expect((await trustdeck(['verify', 'latest', '--json'], { cwd })).json().outcome).toBe('verified');
});
