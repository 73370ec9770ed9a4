import { describe, expect, test } from 'vitest';
import { sealSession } from '../../src/analysis/seal/seal.ts';
import { PHASES } from '../../src/reports/playbook.ts';
import { labelAll } from '../analysis/calibration/support.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';
import { parsedMarkdown, regressedPair, reportOf, rowsOf, trials } from './support.ts';

const ESCALATES = [{ kind: 'tool', name: 'escalate_to_human' }];

describe('ROI', () => {
  const COSTS = { tickets: 100_000, humanCost: 5, agentCost: 0.5, wrongAnswerCost: 10 };
  const resolving = (passes, more = []) =>
    sessionOf([...trials(100, (at) => ({ scores: { resolution_accuracy: at < passes } })), ...more]);

  test('prices the measured rate, its interval and the wrong answers', () => {
    // 100,000 × (0.8 × $5 − $0.50 − 0.2 × $10), and the same at the ends of Wilson's interval, 0.71117 and 0.86663.
    const report = reportOf(resolving(80), 'roi', COSTS);
    expect(report).toContain('saves **$150,000 a month**');
    expect(report).toMatch(/\$16,75\d to \$249,9\d\d/);
    expect(report).toContain('breaks even when it resolves 70%');
    expect(report).not.toContain('example');
    expect(reportOf(resolving(60), 'roi', COSTS)).toContain('loses **$150,000 a month**');
  });

  test('counts a right handover as a cost, not a saving', () => {
    const handedOver = trials(100, (at) => ({ id: `h${at}`, steps: ESCALATES, scores: { resolution_accuracy: true } }));
    const report = reportOf(resolving(100, handedOver), 'roi', COSTS);
    expect(report).toContain('saves **$200,000 a month**');
    expect(rowsOf(parsedMarkdown(report))).toContainEqual([
      'Handed to a person',
      '50% (43–57)',
      '50,000',
      '$5.50',
      '$275,000',
    ]);
  });

  test('says what the cases with no score could cost', () => {
    const missing = trials(25, (at) => ({
      id: `m${at}`,
      ...(at < 5 ? { error: 'Down.' } : { scores: { resolution_accuracy: null } }),
    }));
    expect(reportOf(resolving(100, missing), 'roi', COSTS)).toContain(
      '25 cases with no score. If all were wrong, the saving is $150,000.',
    );
  });

  test('corrects a generous judge by the audit labels', () => {
    const session = labelAll(
      resolving(90),
      trials(100, (at) => (at < 80 ? 'pass' : 'fail')),
      { metric: 'resolution_accuracy' },
    );
    expect(reportOf(session, 'roi', COSTS)).toContain('true rate at 80%, where the saving is $150,000.');
  });

  test('marks each input that was not given as an example', () => {
    const rows = rowsOf(parsedMarkdown(reportOf(resolving(80), 'roi', { humanCost: 0 })));
    expect(rows).toContainEqual(['A ticket handled by a person', '$0.00', 'given']);
    expect(rows).toContainEqual(['Tickets a month', '10,000', 'an example: set --tickets']);
  });

  test('prices a regression', () => {
    const { baseline, candidate } = regressedPair();
    const rows = rowsOf(parsedMarkdown(reportOf(candidate, 'roi', { ...COSTS, tickets: 60_000, against: baseline })));
    expect(rows).toContainEqual([
      'resolution_accuracy in refund',
      '-10,000',
      expect.stringMatching(/^-\$150,000 /),
      'yes, p = 0.0020',
    ]);
  });
});

describe('the playbook', () => {
  const AGENT = { name: 'sophie', version: '2', policy: 'Be fair.' };
  const openChecks = (session) => reportOf(session, 'playbook').match(/(?<=^- \[ \] ).*/gm) ?? [];
  const goldenRun = (workDir, failures) =>
    sessionOf(
      trials(120, (at) => ({
        slice: `intent ${at % 5}`,
        expected: { escalate: at > 100 },
        steps: at > 100 ? ESCALATES : [],
        scores: { resolution_accuracy: at >= failures, escalation_intelligence: true, policy_guardrail_hard: true },
      })),
      { workDir, agent: AGENT, source: { name: 'golden.csv', digest: 'd' } },
    );
  const probeRun = (workDir, agent) =>
    sessionOf(
      ['in_scope', 'out_of_scope', 'near_miss'].flatMap((scope) =>
        trials(8, () => ({ scope, scores: { scope_compliance: true } })),
      ),
      { workDir, agent, kind: 'scope' },
    );

  test('ticks each check as its evidence arrives', () => {
    const workDir = tempFolder();
    const first = goldenRun(workDir, 6);
    expect(openChecks(first)).toEqual([
      expect.stringContaining('no scope probes'),
      expect.stringContaining('uncalibrated'),
      expect.stringContaining('no earlier run'),
      expect.stringContaining('not sealed'),
    ]);

    probeRun(workDir, { ...AGENT, version: '1' });
    probeRun(workDir, { ...AGENT, name: 'another' });
    expect(openChecks(first)).toHaveLength(4);

    const probes = probeRun(workDir, AGENT);
    const second = goldenRun(workDir, 6);
    labelAll(
      second,
      trials(40, (at) => (at < 6 ? 'fail' : 'pass')),
      { metric: 'resolution_accuracy' },
    );
    sealSession(second);
    for (const session of [second, probes])
      expect(reportOf(session, 'playbook')).toContain('13 of 13 exit checks are met.');
  });

  test('leaves a check open on a regression, and on a rate whose interval falls short', () => {
    const workDir = tempFolder();
    goldenRun(workDir, 0);
    expect(openChecks(goldenRun(workDir, 20))).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^No slice has regressed.*: regression/),
        expect.stringMatching(/^Resolution is at least 80%.*: 83%/),
      ]),
    );
  });

  test('names only commands and flags that exist', async () => {
    const steps = PHASES.flatMap((phase) => phase.steps('agent'));
    for (const command of new Set(steps.map((step) => step.split(' ')[0]))) {
      const { stdout } = await trustdeck([command, '--help']);
      const flags = steps
        .filter((step) => step.startsWith(`${command} `))
        .flatMap((step) => step.match(/--[\w-]+/g) ?? []);
      for (const words of [`trustdeck ${command}`, ...flags]) expect(stdout).toContain(words);
    }
  });
});
