import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compareSessions } from '../../src/analysis/compare/compare.ts';
import { attributeFailure } from '../../src/analysis/root-cause/attribute.ts';
import { importFile } from '../../src/imports/import-file.ts';
import { tempFolder } from '../support/files.ts';
import { PUBLIC_DATA } from './support/tools.ts';

const imported = (path) => importFile(join(PUBLIC_DATA, path), { workDir: tempFolder() });

describe.skipIf(!PUBLIC_DATA)('on public recordings', () => {
  it('finds 9 flips against 1 between the two ironshell runs', () => {
    const opus = imported('tau-bench/tau2/ironshell_airline_opus46_run1.json');
    const gpt = imported('tau-bench/tau2/ironshell_airline_gpt54_run1.json');
    const { verdict, overall, leftOut } = compareSessions(opus, gpt);
    expect(overall).toMatchObject([{ metric: 'reward', n: 44, regressed: 9, improved: 1, significant: true }]);
    expect(overall[0].p).toBeCloseTo(0.0215, 4);
    expect([verdict, leftOut.onlyCandidate.length]).toEqual(['regression', 6]);
    expect(compareSessions(gpt, opus).verdict).toBe('no-regression-found');
  });

  it('names the step that people marked in AgentRx as often as the manual says', () => {
    const session = imported('agentrx-tau-retail/tau_dataset_failed.json');
    const marked = JSON.parse(readFileSync(join(PUBLIC_DATA, 'agentrx-tau-retail/tau_ground_truth.json'), 'utf8'));
    const tally = { cases: 0, named: 0, rootCause: 0, withinTwo: 0, anyFailure: 0 };
    for (const { trajectory_id: id, failures, root_cause: root } of marked) {
      const found = attributeFailure(session, session.state.cases.get(String(id))[0]);
      // An imported step's id holds its message's number.
      const message = Number(found.step?.id.match(/\d+/)[0]);
      const wanted = failures.find((failure) => String(failure.failure_id) === String(root.failure_id)).step_number;
      tally.cases += 1;
      tally.named += Number(found.step !== undefined);
      tally.rootCause += Number(message === wanted);
      tally.withinTwo += Number(Math.abs(message - wanted) <= 2);
      tally.anyFailure += Number(failures.some((failure) => failure.step_number === message));
    }
    expect(tally).toEqual({ cases: 29, named: 26, rootCause: 8, withinTwo: 11, anyFailure: 10 });
  });
});
