/** A corpus of single files. Its digest covers a listing of their hashes, or their bytes joined. */
export interface StatementContract {
  kind: 'statements';
  digest: 'listing' | 'concatenation';
}

/** A corpus of case folders. `entry` and `policy` are the files that a verifier is given. */
export interface CaseContract {
  kind: 'cases';
  entry: string;
  policy?: string;
  /** Whether exit 0 means only that the case was read, whatever the decision. */
  alwaysExitsZero?: true;
}

export interface KnownCorpus {
  /** Its folder in a release. */
  name: string;
  /** What its manifest calls it. */
  suite: string;
  contract: StatementContract | CaseContract;
  /** Whether Trustdeck's own verifier reads its format. */
  builtIn?: true;
}

const CASE: CaseContract = { kind: 'cases', entry: 'case.json' };
const RECORD: CaseContract = { kind: 'cases', entry: 'record.json' };
const CONCATENATED: StatementContract = { kind: 'statements', digest: 'concatenation' };

export const DEFAULT_CORPUS = 'vectors';
export const EFFECT_CORPUS = 'vectors-uncertain-effect';
export const EFFECT_SUITE = 'uncertain-effect/v1';

export const CORPORA: readonly KnownCorpus[] = [
  {
    name: DEFAULT_CORPUS,
    suite: 'adversarial-execution-evidence-conformance',
    contract: { kind: 'statements', digest: 'listing' },
    builtIn: true,
  },
  { name: 'vectors-ai-agent-action', suite: 'ai-agent-action-conformance', contract: CONCATENATED },
  { name: 'vectors-scitt-cose', suite: 'scitt-cose-carriage-conformance', contract: CONCATENATED },
  { name: 'vectors-anchored-chain', suite: 'anchored-record-chain/v1', contract: CASE, builtIn: true },
  { name: 'vectors-agent-change-admission', suite: 'agent-change-admission/v1', contract: CASE },
  { name: 'vectors-agentic-process-evidence', suite: 'agentic-process-evidence/v0.1', contract: CASE },
  { name: 'vectors-approval-binding', suite: 'approval-binding/v1', contract: RECORD },
  { name: 'vectors-authority-at-dispatch', suite: 'authority-at-dispatch/v1', contract: RECORD },
  { name: 'vectors-chunked-export', suite: 'chunked-export/v1', contract: RECORD },
  { name: 'vectors-converted-argument-binding', suite: 'converted-argument-binding/v1', contract: RECORD },
  { name: 'vectors-dispatch-fence', suite: 'dispatch-fence/v1', contract: RECORD },
  { name: 'vectors-grade-floor', suite: 'evidence-grade-floor/v1', contract: CASE },
  { name: 'vectors-identity-binding', suite: 'agent-did-identity-binding/v1', contract: CASE },
  { name: 'vectors-receipt-chain-end', suite: 'receipt-chain-end/v1', contract: CASE },
  {
    name: 'vectors-source-coverage',
    suite: 'source-text-coverage/v1',
    contract: { ...CASE, policy: 'policy.json', alwaysExitsZero: true },
  },
  { name: 'vectors-trace-anchor', suite: 'trace-registry-anchor/v1', contract: CASE },
  { name: EFFECT_CORPUS, suite: EFFECT_SUITE, contract: RECORD },
];
