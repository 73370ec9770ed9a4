import { describe, expect, it } from 'vitest';
import { CompareScreen } from '../../screens/compare/compare-screen.tsx';
import { plannedEvent, repliedEvent } from '../../src/session/events.ts';
import { createSession } from '../../src/session/session.ts';
import { METRIC, hiddenRegression, pairOf, trialsOf } from '../compare/pairs.ts';
import { tempFolder } from '../support/files.ts';
import { showScreen } from '../support/screen.tsx';
import { sessionOf } from '../support/sessions.ts';

const show = ({ baseline, candidate, workDir }, size) =>
  showScreen(<CompareScreen baseline={baseline} candidate={candidate} />, { workDir, ...size });
const tool = (name) => ({ kind: 'tool', name, arguments: {}, result: 'ok' });

describe('the compare screen', () => {
  it('opens on a drop that falls just short, and says how many slices are out of view', async () => {
    const others = Array.from({ length: 20 }, (_, at) => trialsOf(`a${at}`, 'PP')).flat();
    const pair = pairOf([...others, ...trialsOf('z', 'PPPPPP')], [...others, ...trialsOf('z', 'FFFFFP')]);
    expect(await (await show(pair)).sees('No regression found')).toMatch(/z +\[-83\][^]*\d+ more ↑/);
  });

  it('opens on the regression, and lists the flips of the cell under the cursor', async () => {
    const { sees, press } = await show(hiddenRegression());
    const frame = await sees('▼ Regression');
    expect(frame).toMatch(/refund +\[▼40\]/);
    expect(frame).toMatch(/card +▲45/);
    expect(frame).toContain('▼ refund-0');
    await press('up');
    expect(await sees('0 worse, 9 better of 20')).toContain('▲ card-0');
    await press('s');
    expect(await sees('compare v2 → v1')).toMatch(/card +\[▼45\]/);
  });

  it.each([
    [80, 24],
    [160, 48],
  ])('sets replies and traces side by side at %i×%i', async (columns, rows) => {
    const lookUps = Array.from({ length: 50 }, (_, at) => tool(`look_${at}`));
    const pair = pairOf(
      trialsOf('a', 'PPPPPP', { reply: 'Hello.\nIt is refunded.', steps: [...lookUps, tool('refund'), tool('log')] }),
      trialsOf('a', 'FFFFFF', { reply: 'Hello.\nIt is \x1b[2Jfrozen.', steps: [...lookUps, tool('log')] }),
    );
    const { sees, press, rawFrame } = await show(pair, { columns, rows });
    await press('enter', 'enter');
    const frame = await sees('▶ first difference');
    expect(frame).toMatch(/│ {3}Hello\. +││ {3}Hello\./);
    expect(frame).toMatch(/- It is refunded\. +││ \+ It is .*frozen\./);
    expect(frame).toMatch(/▶ tool +refund +││ ▶ –/);
    expect(frame.split('\n')).toHaveLength(rows);
    expect(rawFrame()).not.toContain('\x1b[2J');
    await press('n');
    await sees('compare · a-1');
  });

  it('shows what changed in the prompt and the card', async () => {
    const agent = (prompt, description) => ({
      agent: { name: 'agent', prompt, card: { name: 'Agent', description, skills: [], hash: description } },
    });
    const { sees, press } = await show(
      hiddenRegression([
        agent('Be kind. Check first.', 'It gives refunds.'),
        agent('Be kind.', 'It gives no refunds.'),
      ]),
    );
    await press('d');
    expect(await sees('- Check first.')).toMatch(
      /card {2}1 edit.*\n.*- It gives refunds\..*\n.*\+ It gives no refunds\./,
    );
  });

  it('offers to judge both sessions alike', async () => {
    const trials = trialsOf('a', 'PPPPPPPP', { expected: { mustMention: ['reply'] } });
    const older = { judge: { id: 'builtin@0', model: 'builtin', rubricVersion: '0' } };
    const pair = pairOf(trials, trials, [{}, older]);
    const { sees, lacks, press } = await show(pair);
    await press('J');
    await sees('Go ahead?');
    await press('y');
    await sees('complete');
    await lacks('judge alike');
    expect(pair.baseline.state.judge).toEqual(pair.candidate.state.judge);
  });

  it('follows a candidate that is still running, and keeps its verdict for the end', async () => {
    const baseline = sessionOf(trialsOf('a', 'PPPPPPPP'));
    const { header, judge, rows } = baseline.state;
    const cases = rows.map((row) => baseline.detail(row).case);
    const { kind, agent, settings } = header;
    const candidate = createSession(tempFolder(), { kind, agent, settings }, [
      { type: 'judge', judge },
      ...cases.map((asked) => plannedEvent(asked, 0)),
    ]);
    const verdicts = { [METRIC]: { score: 0, passed: false, reason: 'No.' } };
    const fail = (asked) =>
      candidate.append(repliedEvent(asked, 0, { text: 'No.' }), {
        type: 'judged',
        caseId: asked.id,
        trial: 0,
        judge: judge.id,
        verdicts,
      });
    const { sees } = await show({ baseline, candidate });
    await sees('0 paired cases');
    cases.slice(0, 7).forEach(fail);
    expect(await sees('7 worse, 0 better of 7')).not.toContain('▼ Regression');
    fail(cases[7]);
    await sees('▼ Regression');
  });
});
