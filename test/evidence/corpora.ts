import { fileURLToPath } from 'node:url';
import { quote } from 'shell-quote';
import { canonicalJson } from '../../src/evidence/json/canonical.ts';
import { tempFile, tempFolder } from '../support/files.ts';
import { chainCase, sha, statement } from './records.ts';

const built = (name) => quote([process.execPath, fileURLToPath(new URL(`../../dist/${name}.js`, import.meta.url))]);
export const OUR_VERIFIER = built('trustdeck-verify');
export const NORTHWIND_ADAPTER = built('northwind-runtime');

export const shellScript = (body) => quote(['sh', tempFile('program.sh', body)]);
export const nodeScript = (body) => quote([process.execPath, tempFile('program.mjs', body)]);

const tiers = (tier) => [tier, tier];

/** A corpus under the default contract: one statement to accept, and two to reject. */
export function statementCorpus(more = []) {
  const accepted = { result: 'fail', tierWithPinnedKey: tiers('attested'), tierWithoutKey: tiers('unattested') };
  const rejected = (id, code, edit) => ({ id, kind: 'reject', text: statement({ edit }), expected: { codes: [code] } });
  const rows = [
    { id: 'intact', kind: 'accept', text: statement(), expected: { verdict: 'valid', ...accepted } },
    rejected('new-root', 'batch-root-mismatch', (predicate) => (predicate.batchRoot = sha(''))),
    rejected('rosy', 'result-recompute-mismatch', (predicate) => (predicate.result = 'pass')),
    ...more,
  ];
  const files = Object.fromEntries(rows.map(({ id, text }) => [`statements/${id}.json`, text]));
  const listing = Object.keys(files)
    .sort()
    .map((file) => `${file}\0${sha(files[file])}\n`);
  const manifest = {
    suite: 'adversarial-execution-evidence-conformance',
    corpusDigest: sha(listing.join('')),
    vectors: rows.map(({ id, kind, expected }) => ({ id, kind, file: `statements/${id}.json`, expected })),
  };
  return tempFolder({ ...files, 'MANIFEST.json': JSON.stringify(manifest) });
}

/** A corpus of case folders, from `{ id, files, ...more of its row }`. */
export function caseCorpus(suite, cases) {
  const vectors = cases.map(({ files, ...row }) => {
    const digests = Object.entries(files).map(([name, text]) => [name, sha(text)]);
    return { ...row, path: `cases/${row.id}`, files: Object.fromEntries(digests) };
  });
  const corpusDigest = sha(`${JSON.stringify(JSON.parse(canonicalJson(vectors)), null, 2)}\n`);
  const files = cases.flatMap(({ id, files }) =>
    Object.entries(files).map(([name, text]) => [`cases/${id}/${name}`, text]),
  );
  return tempFolder({
    ...Object.fromEntries(files),
    'MANIFEST.json': JSON.stringify({ suite, corpusDigest, vectors }),
  });
}

export const chainCorpus = () =>
  caseCorpus('anchored-record-chain/v1', [
    { id: 'whole', files: chainCase(), expected: { decision: 'verified', reason: 'chain_anchored' } },
    {
      id: 'cut',
      files: chainCase({ edit: (lines) => lines.slice(0, 3) }),
      expected: { decision: 'rejected', reason: 'anchored_head_missing' },
    },
  ]);
