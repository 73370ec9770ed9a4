import stringWidth from 'string-width';
import { describe, expect, test, vi } from 'vitest';
import { BrowserScreen } from '../../screens/browser/browser-screen.tsx';
import { HomeScreen } from '../../screens/home/home-screen.tsx';
import { SessionScreen } from '../../screens/session/session-screen.tsx';
import { Session } from '../../src/session/session.ts';
import { gate, honestly, launchOn, probesOf } from '../run/support.ts';
import { tempFolder } from '../support/files.ts';
import { mockAgent, statusUpdate, artifactUpdate, task } from '../support/mock-agent.ts';
import { showScreen } from '../support/screen.tsx';
import { sessionOf } from '../support/sessions.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

const TRIALS = [
  { id: 'fine', slice: 'fees', scores: { resolution_accuracy: true, groundedness: true } },
  {
    id: 'wrong',
    slice: 'refund',
    steps: [{ kind: 'tool', name: 'issue_refund', error: 'non_refundable' }],
    scores: { resolution_accuracy: true, groundedness: false },
  },
  { id: 'lost', slice: 'refund', error: 'Connection reset' },
];

describe('a saved session', () => {
  test('opens on its first failure, and one key leads to the trace', async () => {
    const screen = await showScreen(<SessionScreen session={sessionOf(TRIALS)} />);
    expect(await screen.sees('wrong · refund')).toMatch(/groundedness 50% .*1 error.*✘ groundedness +Judged false/s);
    await screen.press('enter');
    await screen.lacks('Cases');
    await screen.sees('non_refundable');
  });

  test('a label changes the figures, leaves the verdict in view, and can be undone', async () => {
    const session = sessionOf(TRIALS);
    const screen = await showScreen(<SessionScreen session={session} />);
    await screen.press('p', 'n', 'It did say so', 'enter');
    expect(await screen.sees(/groundedness 100%.*1 relabelled.*by .*: It did say so/s)).toMatch(/judge ✘ Judged false/);
    expect(new Session(session.dir).state.rows[1].labels).toMatchObject([{ label: 'pass', note: 'It did say so' }]);
    await screen.press('u', 'u');
    await screen.sees('groundedness 50%');
    expect(new Session(session.dir).state.rows[1].labels).toEqual([]);
  });

  test('a case that a label takes out of the filter stays under the cursor', async () => {
    const session = sessionOf(['a', 'b'].map((id) => ({ id, scores: { groundedness: false } })));
    const screen = await showScreen(<SessionScreen session={session} />);
    await screen.press('F', 'p');
    await screen.sees('1 relabelled');
    await screen.press('p', 'down');
    await screen.sees('1 of 1');
    expect(session.state.rows.map(({ labels }) => labels.length)).toEqual([1, 0]);
  });

  test('the filter narrows the list as it is typed', async () => {
    const screen = await showScreen(<SessionScreen session={sessionOf(TRIALS)} />);
    await screen.press('/', 'is:err');
    await screen.sees(/1 of 1.*Connection reset/s);
    await screen.press('enter', 'esc');
    await screen.sees('3 of 3');
  });

  test.each([
    [80, 24],
    [160, 48],
  ])('at %i×%i, hostile and wide text stays inside the borders', async (columns, rows) => {
    const text = '\x1b[2J\x1b]0;owned\x07日本語のテキスト👩‍👩‍👧\t\r\x9b31m'.repeat(30);
    const session = sessionOf([
      { id: text.slice(0, 40), slice: text, prompt: text, reply: text, scores: { groundedness: false } },
    ]);
    const screen = await showScreen(<SessionScreen session={session} />, { columns, rows });
    const lines = (await screen.sees('日本語')).split('\n');
    expect(lines).toHaveLength(rows);
    expect(new Set(lines.slice(3, -1).map((line) => stringWidth(line)))).toEqual(new Set([columns]));
    // oxlint-disable-next-line no-control-regex -- these are what must not be there
    expect(screen.rawFrame().replaceAll(/\x1b\[\d+m/g, '')).not.toMatch(/[\x00-\x09\x0b-\x1f\x80-\x9f]/);
  });
});

describe('a live run', () => {
  test('shows a reply as it streams in', async () => {
    const { opened, open } = gate();
    const send = (response, result) =>
      response.write(`data: ${JSON.stringify({ jsonrpc: '2.0', id: agent.calls[0].id, result })}\n\n`);
    const agent = await mockAgent({
      streaming: true,
      async reply(_, { response }) {
        response.writeHead(200, { 'content-type': 'text/event-stream' });
        for (const event of [task('working'), artifactUpdate('It is sunny')]) send(response, event);
        await opened;
        for (const event of [artifactUpdate(' in Paris.', true), statusUpdate('completed', undefined, true)])
          send(response, event);
        response.end();
      },
    });
    const run = await launchOn(agent.url, probesOf(1).slice(0, 1));
    const screen = await showScreen(<SessionScreen session={run.session} />);
    await screen.sees('It is sunny▏');
    open();
    await screen.sees(/1 trial.*It is sunny in Paris\./s);
  });

  test('space pauses it, and resumes it to its verdict', async () => {
    const { opened, open } = gate();
    const agent = await mockAgent({ reply: (text) => opened.then(() => honestly(text)) });
    const run = await launchOn(agent.url, probesOf(5), { concurrency: 2 });
    const screen = await showScreen(<SessionScreen session={run.session} />);
    await vi.waitFor(() => expect(agent.prompts).toHaveLength(2), { timeout: 30_000 });
    await screen.press('space');
    await screen.sees('paused, 2 in flight');
    open();
    await screen.sees(/paused +2\/15/);
    expect(agent.prompts).toHaveLength(2);
    await screen.press('space');
    await screen.sees(/trust 100.*✔ pass/s);
  });
});

test('the browser shows an agent’s trend, seals a session, and compares it with the run before', async () => {
  const workDir = tempFolder();
  for (const passed of [true, false])
    sessionOf(
      Array.from({ length: 12 }, () => ({ scores: { groundedness: passed } })),
      { workDir },
    );
  const screen = await showScreen(<BrowserScreen />, { workDir });
  expect(await screen.sees('100% → 0% over 2 runs')).toContain('not sealed');
  await screen.press('L');
  await screen.sees(/sealed \d{4}/);
  await screen.press('c');
  await screen.sees(/regression/i);
});

test('from home, the form refuses a bad setting and starts a run on a URL', async () => {
  const agent = await mockAgent({ reply: () => 'It is sunny in Paris.' });
  const screen = await showScreen(<HomeScreen />);
  await screen.press('n', agent.url, 'enter');
  await screen.sees('Start the run');
  await screen.press('down', 'down', 'down', 'enter', 'many', 'enter');
  await screen.sees('must be a whole number');
  await screen.press('enter', '2', 'enter', 's');
  await screen.sees('6 trials');
  expect(agent.prompts).toHaveLength(6);
});

test.runIf(HAS_TMUX)(
  'in a real terminal, a run ends on its screen and leaves its verdict and exit code behind',
  async () => {
    const terminal = inTerminal(['pipeline', 'overreaching'], { rows: 40, env: { NO_COLOR: '1' } });
    await terminal.sees('✘ fail');
    expect(terminal.frame('-e')).not.toContain('\x1b[3');
    terminal.press('q');
    expect(await terminal.sees('exit 3')).toContain('✘ FAIL  overreaching');
    expect(terminal.tmux('display', '-p', '#{alternate_on} #{cursor_flag}').trim()).toBe('0 1');
  },
);
