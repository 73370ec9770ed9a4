import { messageOf } from '../../base/errors.ts';
import { inspectSeal } from './inspect.ts';
import { trustedKey } from './keys.ts';
import { hasSeal } from './records.ts';
import { faultText, unsealedText } from './wording.ts';

export interface SealState {
  /** `outgrown`: intact, with lines added since. `unchecked`: not by the user's key, or not readable. */
  state: 'unsealed' | 'sealed' | 'outgrown' | 'unchecked' | 'broken';
  /** The state in a phrase, for a status line or a report. */
  text: string;
}

const UNSEALED: SealState = { state: 'unsealed', text: 'not sealed' };

function stateUnderOwnKey(dir: string): SealState {
  const inspection = inspectSeal(dir, trustedKey(dir));
  switch (inspection.found) {
    case 'nothing':
      return UNSEALED;
    case 'other-key':
      return { state: 'unchecked', text: 'sealed with another key, not checked' };
    case 'newer-format':
      return { state: 'unchecked', text: 'sealed by a newer Trustdeck, not checked' };
    case 'fault':
      return { state: 'broken', text: `seal broken: ${faultText(inspection.fault)}` };
    case 'intact': {
      const { seal, unsealed } = inspection;
      const added = unsealedText(unsealed);
      const sealed = `sealed ${seal.summary.sealedAt.slice(0, 10)} with key ${seal.key.slice(0, 16)}`;
      if (!seal.anchored) return { state: 'outgrown', text: `${sealed}, but not anchored` };
      return added ? { state: 'outgrown', text: `${sealed}; ${added} unsealed` } : { state: 'sealed', text: sealed };
    }
  }
}

/** A seal's state for lists and reports: signatures and bytes are checked, but no figure is recomputed. It never throws. */
export function sealState(dir: string): SealState {
  try {
    return hasSeal(dir) ? stateUnderOwnKey(dir) : UNSEALED;
  } catch (error) {
    return { state: 'unchecked', text: `seal not checked: ${messageOf(error)}` };
  }
}
