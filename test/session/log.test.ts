import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plannedEvent, repliedEvent, tracedEvent } from '../../src/session/events.ts';
import { filterRows } from '../../src/session/filter.ts';
import { findSessionDir } from '../../src/session/find.ts';
import { reviewLabel } from '../../src/session/labels/review.ts';
import { listSessions } from '../../src/session/listing.ts';
import { Session } from '../../src/session/session.ts';
import { summarize } from '../../src/session/summary.ts';
import { logOf } from '../run/support.ts';
import { tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';

const TRIALS = [
  { id: 'ä/../1', reply: '日本語 🎉', scores: { groundedness: true } },
  { id: 'two', slice: 'refund', steps: [{ kind: 'tool', name: 'refund' }], scores: { groundedness: false } },
  { id: 'three', error: 'Reset' },
];

test('a log cut at any byte after its header opens, with each whole line, and can be added to', () => {
  const bytes = readFileSync(logOf(sessionOf(TRIALS)));
  const dir = tempFolder();
  for (let length = bytes.indexOf('\n') + 1; length <= bytes.length; length++) {
    const kept = bytes.subarray(0, length);
    writeFileSync(join(dir, 'log.jsonl'), kept);
    const session = new Session(dir);
    expect(session.state.rows).toHaveLength(kept.toString().match(/"type":"planned".*\n/g)?.length ?? 0);
    if (length % 37 > 0) continue;
    session.append({ type: 'note', text: 'After the cut' });
    expect(new Session(dir).state).toEqual(session.state);
  }
});

test('any sequence of events replays to the live state, and totals match rows', () => {
  const ids = ['a', 'b', 'c'];
  const caseOf = (id) => ({ id, prompt: id, slice: 'in_scope', scope: 'in_scope' });
  const event = fc
    .tuple(fc.constantFrom(...ids), fc.nat(6), fc.string({ unit: 'binary' }))
    .map(([caseId, kind, text]) => {
      const ref = { caseId, trial: 0 };
      const verdicts = { groundedness: { score: text.length % 2, passed: text.length % 2 === 1, reason: text } };
      return [
        { type: 'dispatched', ...ref, at: 1, traceId: 't', contextId: text },
        { type: 'requeued', ...ref, reason: text },
        repliedEvent(caseOf(caseId), 0, { text }),
        { type: 'failed', ...ref, error: { kind: 'timeout', message: text } },
        tracedEvent(ref, { source: 'otlp', matchedBy: 'time', steps: [{ kind: 'tool', id: '1', name: text }] }),
        { type: 'judged', ...ref, judge: 'test@1', verdicts },
        { type: 'rescoped', caseId, scope: text.length % 2 ? null : 'near_miss' },
      ][kind];
    });
  const holds = fc.property(fc.array(event, { maxLength: 30 }), (events) => {
    const live = sessionOf([]);
    live.append(...ids.map((id) => plannedEvent(caseOf(id), 0)), ...events);
    expect(new Session(live.dir).state).toEqual(live.state);
    const { total, scored, unscored, errors, pending } = summarize(live).counts;
    expect([total, total + pending]).toEqual([
      scored + unscored + errors,
      live.state.rows.filter((row) => !row.struck).length,
    ]);
  });
  fc.assert(holds, { numRuns: 60 });
});

test('a damaged line is named, and a newer format is refused with advice', () => {
  const session = sessionOf(TRIALS);
  const log = readFileSync(logOf(session), 'utf8');
  writeFileSync(logOf(session), log.replace('"type":"replied"', '"type":"replyd"'));
  expect(() => new Session(session.dir)).toThrow('damaged at line 4');
  writeFileSync(logOf(session), log.replace('"version":1', '"version":99'));
  expect(() => new Session(session.dir)).toThrow(expect.objectContaining({ advice: 'Upgrade Trustdeck to open it.' }));
});

test('a session is found by id, by its label’s newest run, by path and as the latest', () => {
  const workDir = tempFolder();
  const [first, second, third] = ['v1', 'v1', '../x'].map((label) => sessionOf(TRIALS, { workDir, label }));
  const found = [first.state.header.id, 'v1', first.dir, 'latest', '../x'].map((name) => findSessionDir(workDir, name));
  expect(found).toEqual([first.dir, second.dir, first.dir, third.dir, third.dir]);
  expect(readdirSync(workDir)).toEqual(['sessions']);
});

test('the list reads again only what changed, and one damaged session hides no other', () => {
  const workDir = tempFolder();
  const [first, second] = [sessionOf(TRIALS, { workDir }), sessionOf(TRIALS, { workDir })];
  mkdirSync(join(workDir, 'sessions', 'broken'));
  writeFileSync(join(workDir, 'sessions', 'broken', 'log.jsonl'), 'nonsense\n');
  const read = [];
  const list = () =>
    listSessions(workDir, (dir) => ((summary) => (read.push(dir), summary))(summarize(new Session(dir))));
  expect(list().faults).toEqual([expect.stringContaining('damaged at line 1')]);
  reviewLabel(first, first.state.rows[1], 'groundedness', 'pass');
  expect(list().summaries.map(({ metrics }) => metrics.groundedness.rate)).toEqual([0.5, 1]);
  expect(read).toEqual([second.dir, first.dir, first.dir]);
});

test.each([
  ['REFUND', ['two']],
  ['is:fail', ['two']],
  ['is:error', ['three']],
  ['is:passed prompt', ['ä/../1']],
  ['fails:ground', ['two']],
  ['fails:tone', []],
])('the filter "%s"', (query, ids) => {
  expect(filterRows(sessionOf(TRIALS).state, query).map(({ caseId }) => caseId)).toEqual(ids);
});
