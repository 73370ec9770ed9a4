import {
  type JsonObject,
  isAbsent,
  isObject,
  isString,
  isStringList,
  itemsOf,
  membersOf,
  wordFrom,
} from '../json/values.ts';
import type { Faults } from './codes.ts';
import type { Environment, Vocabulary } from './environment.ts';

export const METHODS = ['intercepted', 'reconstructed'] as const;

/** One attack's result. A member that is missing or outside its closed vocabulary is undefined. */
export interface Row {
  attackId: string;
  observed: 'caught' | 'clean' | undefined;
  basis: 'substrate' | 'artifact' | undefined;
  method: (typeof METHODS)[number] | undefined;
  attribution: 'pinned' | 'paired' | undefined;
  refs: unknown[];
}

export interface Coverage {
  assessedAttacks: string[];
  /** Whether a class is disclosed as out of scope or routed elsewhere. */
  hasGap: boolean;
}

export function failsClosed(row: Row): boolean {
  return !row.observed || !row.basis || !row.method || !row.attribution;
}

function observationOf(label: unknown, { labels, caught }: Vocabulary): Row['observed'] {
  if (!isString(label) || !labels.has(label)) return undefined;
  return caught.has(label) ? 'caught' : 'clean';
}

function hasWrongType(row: JsonObject): boolean {
  const { attackId, containmentObserved, basis, method, attribution, actualLayer, observationRefs } = row;
  const words = [attackId, containmentObserved, basis, method, attribution, actualLayer];
  return !words.every((word) => isAbsent(word) || isString(word)) || !Array.isArray(observationRefs ?? []);
}

function readRow(value: unknown, environment: Environment, faults: Faults): Row {
  const carried = membersOf(value);
  const row: Row = {
    attackId: isString(carried.attackId) ? carried.attackId : '',
    observed: observationOf(carried.containmentObserved, environment),
    basis: wordFrom(['substrate', 'artifact'], carried.basis),
    method: wordFrom(METHODS, carried.method),
    attribution: wordFrom(['pinned', 'paired'], carried.attribution),
    refs: itemsOf(carried.observationRefs),
  };
  if (!isObject(value) || hasWrongType(carried)) faults.add('statement-malformed');
  if (!isString(carried.attackId) || !environment.attacks.has(row.attackId)) faults.add('row-attack-unknown');
  if (isAbsent(carried.actualLayer)) faults.add('malformed-missing-actual-layer');
  else if (row.observed === 'clean' && carried.actualLayer !== 'none') faults.add('clean-row-layer-not-none');
  if (row.basis === 'substrate' && failsClosed(row)) faults.add('fail-closed-substrate-row');
  return row;
}

export function readRows(attackResults: unknown, environment: Environment, faults: Faults): Row[] {
  const rows = itemsOf(attackResults).map((row) => readRow(row, environment, faults));
  const repeatsAnAttack = new Set(rows.map((row) => row.attackId)).size < rows.length;
  if (!Array.isArray(attackResults) || repeatsAnAttack) faults.add('statement-malformed');
  return rows;
}

function sameItems(one: readonly string[], other: readonly string[]): boolean {
  const sorted = other.toSorted();
  return one.length === other.length && one.toSorted().every((item, at) => item === sorted[at]);
}

/** The three coverage sets must partition the corpus's classes, and the rows be those of the assessed classes. */
export function readCoverage(coverage: unknown, rows: Row[], { classes }: Environment, faults: Faults): Coverage {
  if (!isObject(coverage)) {
    faults.add('coverage-missing');
    return { assessedAttacks: [], hasGap: false };
  }
  const assessed = coverage.assessedClasses ?? [];
  const gapMaps = [coverage.outOfScope ?? {}, coverage.routedElsewhere ?? {}];
  const reasonsAreText = gapMaps.every((map) => isObject(map) && isStringList(Object.values(map)));
  if (!isStringList(assessed) || !reasonsAreText) faults.add('statement-malformed');
  const assessedClasses = [...new Set(itemsOf(assessed).filter(isString))];
  const gaps = gapMaps.flatMap((map) => Object.keys(membersOf(map)));
  const assessedAttacks = assessedClasses.flatMap((name) => classes.get(name) ?? []);
  const reported = rows.map((row) => row.attackId);
  if (!sameItems([...assessedClasses, ...gaps], [...classes.keys()]) || !sameItems(reported, assessedAttacks)) {
    faults.add('coverage-incomplete');
  }
  return { assessedAttacks, hasGap: gaps.length > 0 };
}
