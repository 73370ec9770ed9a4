import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ConformanceScreen } from '../../screens/conformance/conformance-screen.tsx';
import { chainCorpus, shellScript, statementCorpus } from '../evidence/corpora.ts';
import { tempFolder } from '../support/files.ts';
import { showScreen } from '../support/screen.tsx';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

async function open(request) {
  const reportPath = join(tempFolder(), 'report.json');
  const screen = await showScreen(<ConformanceScreen request={request} reportPath={reportPath} />);
  return { ...screen, report: () => JSON.parse(readFileSync(reportPath, 'utf8')) };
}

test('rows arrive while others still run, with expected against observed', async () => {
  const go = join(tempFolder(), 'go');
  const verifier = shellScript(`case $1 in *rosy*) until [ -e ${go} ]; do sleep 0.1; done;; esac
    echo '{"codes":["batch-root-mismatch"]}'; exit 1`);
  const screen = await open({ vectors: statementCorpus(), verifier });
  const midway = await screen.sees('2/3');
  expect(midway).toMatch(/✘ intact +valid fail +≠ invalid batch-root-mismatch/);
  expect(midway).toContain('· rosy');
  appendFileSync(go, '');
  await screen.sees('2 of 3 conform');
  expect(screen.report().totals).toMatchObject({ pass: 1, fail: 2 });
  await screen.press('f');
  await screen.lacks('new-root');
  await screen.press('/!intact', 'enter');
  await screen.sees('codes: expected one of ["result-recompute-mismatch"]');
});

test('another verifier or corpus can be run from the screen', async () => {
  const screen = await open({ vectors: statementCorpus(), verifier: 'no-such-verifier' });
  await screen.sees('there is no such program');
  await screen.press('v', 'ctrl+u', 'enter');
  await screen.sees('3 of 3 conform');
  await screen.press('c', 'o', chainCorpus(), 'enter');
  expect(await screen.sees('2 of 2 conform')).toContain('vectors-anchored-chain');
});

test('a refused corpus says why', async () => {
  const vectors = statementCorpus();
  appendFileSync(join(vectors, 'statements/rosy.json'), ' ');
  const screen = await open({ vectors });
  expect(await screen.sees('refused: the corpus was altered')).toContain('so nothing ran');
});

test.runIf(HAS_TMUX)('leaving the screen prints the totals, and exits with the result', async () => {
  const terminal = inTerminal(['conformance', '--vectors', statementCorpus(), '--verifier', 'true']);
  await terminal.sees('0 of 3 conform');
  terminal.press('q');
  expect(await terminal.sees('exit 1')).toContain('totals: 3 vectors, 0 pass, 3 fail');
});
