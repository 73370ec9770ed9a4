// The samples are never written again: a later release must open them as they are.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verifySession } from '../../src/analysis/seal/verify.ts';
import { caseRecords } from '../../src/session/case-record.ts';
import { FORMAT_VERSION } from '../../src/session/events.ts';
import { Session } from '../../src/session/session.ts';
import { summarize } from '../../src/session/summary.ts';

const SAMPLES = 'test/fixtures/sessions';
const SEALED_BY = 'e3430d8c71dda9af021e46010b74ec2bfe7040b173024baa4d4d4fe85ecb2743';

test('there is a sample of each format', () => {
  expect(readdirSync(SAMPLES)).toEqual(Array.from({ length: FORMAT_VERSION }, (_, at) => `format-${at + 1}`));
});

test('format 1 opens whole: its figures, texts, steps, labels and seal', () => {
  const session = new Session(`${SAMPLES}/format-1`);
  expect(summarize(session)).toMatchObject({
    label: 'sample',
    verdict: 'fail',
    counts: { total: 3, scored: 3, traced: 3, overridden: 1 },
    metrics: { groundedness: { n: 3, rate: 2 / 3 }, tone_empathy: { n: 1, rate: 1 } },
  });
  const [first, second] = caseRecords(session);
  expect(first.metrics.tone_empathy).toMatchObject({ option: 'warm', judged: { score: null } });
  expect(second).toMatchObject({
    caseId: 'refund-23',
    reply: expect.stringContaining("I've refunded the $900.00 charge"),
    labels: [{ mode: 'audit', label: 'fail' }],
    steps: expect.arrayContaining([expect.objectContaining({ name: 'issue_refund', error: 'non_refundable' })]),
  });
  expect(session.state.header.agent.prompt).toContain('Be warm');
  expect(verifySession(session.dir, { key: SEALED_BY }).outcome).toBe('verified');
});
