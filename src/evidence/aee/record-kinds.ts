import { type JsonObject, isCount, isHex64, isSortedSet, wordFrom } from '../json/values.ts';
import type { ReasonCode } from './codes.ts';
import { isCommitmentList } from './environment.ts';
import { METHODS } from './rows.ts';
import type { Statement } from './statement.ts';
import { isAfter, readTimestamp } from './timestamp.ts';

export const COVERING_KINDS = ['interception', 'arming', 'sealed', 'examination'] as const;
export type CoveringKind = (typeof COVERING_KINDS)[number];

const CHAIN_DIMENSIONS = ['corpus', 'networkPosture', 'subject'];

function namesKnownAttacks(value: unknown, { environment }: Statement): boolean {
  return isSortedSet(value) && value.every((attack) => environment.attacks.has(attack));
}

/** The optional members that order runs come together or not at all. */
function chainsRunsProperly({ aeeRunSeq, aeePrevRunBinding, aeeChainScope }: JsonObject): boolean {
  if (aeeRunSeq === undefined) return aeePrevRunBinding === undefined && aeeChainScope === undefined;
  return (
    isCount(aeeRunSeq) &&
    aeeRunSeq >= 1 &&
    (aeeRunSeq === 1 ? aeePrevRunBinding === undefined : isHex64(aeePrevRunBinding)) &&
    isSortedSet(aeeChainScope) &&
    aeeChainScope.every((dimension) => CHAIN_DIMENSIONS.includes(dimension))
  );
}

function watchedThePinnedPosture(payload: JsonObject, { environment }: Statement): boolean {
  return payload.aeeMethod === 'intercepted' && payload.aeePostureDigest === environment.postureDigest;
}

function isSoundArming(payload: JsonObject, statement: Statement): boolean {
  const armedAt = readTimestamp(payload.armedAt);
  return (
    armedAt !== undefined &&
    statement.issuedAt !== undefined &&
    !isAfter(armedAt, statement.issuedAt) &&
    watchedThePinnedPosture(payload, statement) &&
    (payload.aeeBindingVersion === undefined || payload.aeeBindingVersion === '2') &&
    namesKnownAttacks(payload.aeeAssessedAttacks, statement) &&
    chainsRunsProperly(payload)
  );
}

function isSoundSeal(payload: JsonObject, statement: Statement): boolean {
  const { aeeDropCount, aeeDropBound = 0 } = payload;
  return (
    payload.aeeStillArmed === true &&
    isCount(aeeDropCount) &&
    isCount(aeeDropBound) &&
    aeeDropCount <= aeeDropBound &&
    watchedThePinnedPosture(payload, statement) &&
    isHex64(payload.aeeObservedSet) &&
    namesKnownAttacks(payload.aeeObservedAttacks, statement)
  );
}

/** The constraint of its kind that a payload breaks, if any. */
export function kindFault(kind: CoveringKind, payload: JsonObject, statement: Statement): ReasonCode | undefined {
  switch (kind) {
    case 'interception':
      if (!wordFrom(METHODS, payload.aeeMethod) || payload.aeePayloadCommitment === undefined) {
        return 'payload-missing-reserved';
      }
      return isCommitmentList(payload.aeePayloadCommitment) ? undefined : 'payload-commitment-malformed';
    case 'arming':
      return isSoundArming(payload, statement) ? undefined : 'arming-covers-nothing';
    case 'sealed':
      return isSoundSeal(payload, statement) ? undefined : 'sealed-covers-nothing';
    case 'examination':
      return payload.aeeMethod === 'reconstructed' ? undefined : 'examination-covers-nothing';
  }
}

/** Why a record of none of the covering kinds did not help the row that cites it. */
export function nonCoveringCode(kind: unknown): ReasonCode {
  return `${wordFrom(['moat-drop', 'uncommitted-observation'], kind) ?? 'record-kind-unknown'}-covers-nothing`;
}
