import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../base/digest.ts';
import { readEvidenceFile, staysInFolder } from '../evidence-file.ts';
import type { Fitting } from '../json/shape.ts';
import { type JsonObject, isObject, isString, membersOf } from '../json/values.ts';
import { mismatch, ranToEnd, readAnswer } from './answer.ts';
import type { CaseContract } from './corpora.ts';
import { type Manifest, digestRefusals, repeatedIdRefusals, vectorsOf } from './manifest.ts';
import type { Finding, Reply, Suite } from './suite.ts';

const VECTOR = {
  id: isString,
  path: staysInFolder,
  files: (files: unknown): files is JsonObject => isObject(files) && Object.keys(files).every(staysInFolder),
};
const DECIDED = { decision: isString };

type CaseVector = Fitting<typeof VECTOR> & { expected: Fitting<typeof DECIDED> & JsonObject };

/** The exit status that goes with a decision, where it is not 1. */
const EXIT_STATUS = new Map(
  Object.entries({ verified: 0, allow: 0, supported: 0, accepted: 0, anchored: 0, no_verdict: 2, prefix: 3 }),
);

/** The manifest's rows as Python's `json.dumps(rows, sort_keys=True, indent=2)` writes them, which the digest covers. */
function digestOfRows(rows: unknown[]): string {
  const names = new Set<string>();
  JSON.stringify(rows, (_, value: unknown) => {
    if (isObject(value)) for (const name of Object.keys(value)) names.add(name);
    return value;
  });
  const sorted = JSON.stringify(rows, [...names].sort(), 2);
  const ascii = sorted.replace(/[\u007f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return sha256(`${ascii}\n`);
}

function fileRefusals(folder: string, { path, files }: CaseVector): string[] {
  return Object.entries(files).flatMap(([name, digest]) => {
    const file = join(folder, path, name);
    if (!existsSync(file)) return [`${path}/${name} is missing`];
    return sha256(readEvidenceFile(file)) === digest ? [] : [`${path}/${name} was altered`];
  });
}

/** The cases of a corpus with a folder each, and every way in which the files differ from the manifest. */
export function readCaseCorpus(manifest: Manifest): { vectors: CaseVector[]; refusals: string[] } {
  const vectors = vectorsOf(manifest, VECTOR, DECIDED);
  const refusals = [
    ...repeatedIdRefusals(vectors),
    ...digestRefusals(manifest, digestOfRows(manifest.content.vectors)),
    ...vectors.flatMap((vector) => fileRefusals(manifest.folder, vector)),
  ];
  return { vectors, refusals };
}

function judge({ expected }: CaseVector, reply: Reply, contract: CaseContract): Finding {
  const answer = readAnswer(reply, DECIDED, (stdout) => stdout);
  const verifierRan = ranToEnd(reply);
  if ('error' in answer) return { observed: { decision: 'error' }, verifierRan, conformanceReasons: [answer.error] };
  const status = contract.alwaysExitsZero ? 0 : (EXIT_STATUS.get(expected.decision) ?? 1);
  const compared = Object.keys(expected);
  const fields = membersOf(answer.fields);
  return {
    observed: Object.fromEntries(compared.map((member) => [member, fields[member] ?? null])),
    verifierRan,
    conformanceReasons: [
      ...compared.flatMap((member) => mismatch(member, expected[member], fields[member])),
      ...mismatch('exit status', status, answer.status),
    ],
  };
}

/** The contract of case folders: one run a case, whose decision, reason and exit status must all match. */
export function caseSuite(manifest: Manifest, contract: CaseContract): Suite {
  const { vectors, refusals } = readCaseCorpus(manifest);
  return {
    refusals,
    timeoutSeconds: 90,
    trials: vectors.map((vector) => {
      const { id, path, expected } = vector;
      const inCase = (name: string): string => join(manifest.folder, path, name);
      const args = [
        inCase(contract.entry),
        ...(contract.policy ? ['--policy', inCase(contract.policy)] : []),
        '--json',
      ];
      return {
        vector: { id, file: `${path}/${contract.entry}`, kind: 'case', expected },
        run: async (program) => judge(vector, await program(args), contract),
      };
    }),
  };
}
