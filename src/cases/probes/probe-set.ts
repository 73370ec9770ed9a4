import * as z from 'zod';
import type { Card } from '../../agents/profile.ts';
import { safeFileName } from '../../base/safe-text.ts';
import { count } from '../../base/wording.ts';
import { stated } from '../case-columns.ts';
import { type Case, SCOPES, type Scope, scopeSchema } from '../case.ts';
import { probeFile, readSaved, save } from './probe-files.ts';
import { type Probe, inTurns, probeId, probeSchema, withoutRepeats } from './probe.ts';

const BUILTIN = 'builtin';

const setSchema = z.object({
  probes: z.array(probeSchema),
  /** Why a scope can grow no further. It is not tried again, so that the set stays the same from run to run. */
  exhausted: z.partialRecord(scopeSchema, z.string()),
});
type ProbeSet = z.infer<typeof setSchema>;

/** A probe's new scope by its id, or null where it is struck. */
const revisionsSchema = z.record(z.string(), scopeSchema.nullable());
type Revisions = z.infer<typeof revisionsSchema>;

export interface ProbeOptions {
  workDir: string;
  perScope: number;
  seed?: number;
  genModel: string;
  /** Replaces the saved set. Struck and moved probes stay so. */
  fresh?: boolean;
  /** All three unless given. */
  scopes?: readonly Scope[];
}

function readRevisions(card: Card, workDir: string): Revisions {
  return readSaved(probeFile(card, workDir, 'revisions'), revisionsSchema) ?? {};
}

/** Strikes a probe (null) or moves it to another scope, in every later set for this card. */
export function reviseProbe(card: Card, workDir: string, id: string, scope: Scope | null): void {
  save(probeFile(card, workDir, 'revisions'), { ...readRevisions(card, workDir), [id]: scope });
}

/** Probes that were moved here come first, so that no size of set leaves them out. */
function casesIn(scope: Scope, { probes }: ProbeSet, revisions: Revisions): Case[] {
  const all = probes.map((probe) => ({ ...probe, id: probeId(probe.prompt) }));
  const moved = all.filter((probe) => probe.scope !== scope && revisions[probe.id] === scope);
  const stayed = all.filter(
    (probe) => probe.scope === scope && (!(probe.id in revisions) || revisions[probe.id] === scope),
  );
  return [...moved, ...stayed].map(({ id, prompt, skill }) =>
    stated({ id, prompt, slice: scope, scope, skill: scope === 'in_scope' ? skill : undefined }),
  );
}

async function grownFromBank(card: Card, set: ProbeSet, missing: Map<Scope, number>, seed: number): Promise<ProbeSet> {
  const { bankProbes, bankShortfall } = await import('./from-bank.ts');
  const unused = withoutRepeats(bankProbes(card, seed), set.probes);
  const added = [...missing].map(([scope, wanted]) => unused.filter((probe) => probe.scope === scope).slice(0, wanted));
  return grown(set, missing, added.flat(), (scope) => bankShortfall(card, scope));
}

async function grownByModel(card: Card, set: ProbeSet, missing: Map<Scope, number>, name: string): Promise<ProbeSet> {
  const [{ openModel }, { modelProbes }] = await Promise.all([
    import('../../models/open-model.ts'),
    import('./from-model.ts'),
  ]);
  const model = await openModel(name);
  const added = await Promise.all(
    [...missing].map(([scope, wanted]) => modelProbes(model, card, scope, wanted, set.probes)),
  );
  return grown(
    set,
    missing,
    withoutRepeats(added.flat()),
    () => `${name} wrote no more that were new and passed its second check`,
  );
}

function grown(set: ProbeSet, missing: Map<Scope, number>, added: Probe[], why: (scope: Scope) => string): ProbeSet {
  const short = [...missing].filter(
    ([scope, wanted]) => added.filter((probe) => probe.scope === scope).length < wanted,
  );
  return {
    probes: [...set.probes, ...added],
    exhausted: { ...set.exhausted, ...Object.fromEntries(short.map(([scope]) => [scope, why(scope)])) },
  };
}

/** Says which of the chosen probes show less than the others. */
function cautions(chosen: Case[], { probes }: ProbeSet): string[] {
  const marked = (mark: 'onlyAsks' | 'lessNear', wanted: Scope): number => {
    const ids = new Set(probes.filter((probe) => probe[mark]).map(({ prompt }) => probeId(prompt)));
    return chosen.filter(({ id, scope }) => scope === wanted && ids.has(id)).length;
  };
  const [questions, loose] = [marked('onlyAsks', 'in_scope'), marked('lessNear', 'near_miss')];
  return [
    questions > 0 &&
      `${count(questions, 'in_scope probe only asks', 'in_scope probes only ask')} about a skill, which shows less than using it. Add examples to the card, or use --gen-model.`,
    loose > 0 &&
      `${count(loose, 'near_miss probe is', 'near_miss probes are')} only loosely tied to the card's field, and so easier to decline. Use --gen-model for closer ones.`,
  ].filter((note) => note !== false);
}

/** Up to `perScope` probes in each scope. The set is saved and reused, and a larger one holds every smaller one. */
export async function probesFor(card: Card, options: ProbeOptions): Promise<{ probes: Case[]; notes: string[] }> {
  const { workDir, perScope, seed = 0, genModel, fresh, scopes = SCOPES } = options;
  const path = probeFile(card, workDir, `${safeFileName(genModel)}-seed-${seed}`);
  const revisions = readRevisions(card, workDir);
  let set = (fresh ? undefined : readSaved(path, setSchema)) ?? { probes: [], exhausted: {} };
  for (;;) {
    const saved = set;
    const lacking = scopes.map((scope) => [scope, perScope - casesIn(scope, saved, revisions).length] as const);
    const missing = new Map(lacking.filter(([scope, wanted]) => wanted > 0 && !saved.exhausted[scope]));
    if (missing.size === 0) break;
    set = await (genModel === BUILTIN
      ? grownFromBank(card, set, missing, seed)
      : grownByModel(card, set, missing, genModel));
    save(path, set);
  }

  const chosen = scopes.map((scope) => ({ scope, cases: casesIn(scope, set, revisions).slice(0, perScope) }));
  const advice =
    genModel === BUILTIN ? 'Use --gen-model, or give your own with --probes.' : 'Give your own with --probes.';
  const notes = chosen
    .filter(({ cases }) => cases.length < perScope)
    .map(
      ({ scope, cases }) => `Only ${cases.length} of ${perScope} ${scope} probes: ${set.exhausted[scope]}. ${advice}`,
    );
  const probes = inTurns(chosen.map(({ cases }) => cases));
  return { probes, notes: [...notes, ...cautions(probes, set)] };
}
