/** Why a statement is invalid, in the spelling of Probity's suite. */
export type ReasonCode =
  | `statement-${'malformed' | 'type-unsupported'}`
  | 'predicate-type-unsupported'
  | 'member-spelling'
  | `result-${'vocabulary' | 'recompute-mismatch'}`
  | `issued-at-${'missing' | 'malformed'}`
  | `subject-${'cardinality' | 'sha256-missing'}`
  | 'environment-incomplete'
  | 'posture-vocabulary'
  | 'run-entropy-missing'
  | 'digest-not-canonical'
  | `vocabulary-${'missing' | 'not-canonical' | 'caught-not-subset' | 'digest-mismatch'}`
  | `corpus-${'digest-mismatch' | 'manifest-no-attacks'}`
  | `manifest-${'duplicate-attack' | 'expected-payloads-malformed'}`
  | `coverage-${'missing' | 'incomplete'}`
  | 'row-attack-unknown'
  | 'malformed-missing-actual-layer'
  | 'fail-closed-substrate-row'
  | `clean-row-${'layer-not-none' | 'contradicted'}`
  | `batch-root-${'missing' | 'mismatch' | 'orphaned'}`
  | `record-${'undecodable' | 'signatures-empty'}`
  | 'duplicate-record'
  | 'records-absent'
  | 'refs-empty'
  | `ref-${'malformed' | 'out-of-range'}`
  | `payload-${'not-ijson' | 'not-canonical' | 'media-type' | 'missing-reserved' | 'commitment-malformed'}`
  | 'run-binding-mismatch'
  | 'method-cap-exceeded'
  | `${'caught' | 'reconstructed' | 'clean'}-row-uncovered`
  | `${'arming' | 'sealed' | 'examination' | 'moat-drop' | 'uncommitted-observation' | 'record-kind-unknown'}-covers-nothing`
  | 'interception-record-orphaned'
  | 'sealed-record-absent'
  | `observed-${'set-mismatch' | 'attack-uncaught'}`
  | 'assessed-set-exceeds-declaration'
  | `attribution-${'pinned-recordless' | 'unpinnable' | 'pin-unmatched'}`;

/** The codes found so far, in the order of their discovery. */
export type Faults = Set<ReasonCode>;
