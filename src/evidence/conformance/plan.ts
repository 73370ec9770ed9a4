import { join, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { effectSuite, probityEffectSuite } from '../effects/contract.ts';
import { OWN_SCENARIOS } from '../effects/scenarios.ts';
import { caseSuite } from './case-contract.ts';
import { CORPORA, DEFAULT_CORPUS, EFFECT_CORPUS, EFFECT_SUITE, type KnownCorpus } from './corpora.ts';
import { MANIFEST, type Manifest, holdsCorpus, readManifest } from './manifest.ts';
import { PINNED_RELEASE, installedCorpora, pinnedCorpora } from './release.ts';
import { statementSuite } from './statement-contract.ts';
import type { Suite } from './suite.ts';

export interface ConformanceRequest {
  corpus?: string;
  vectors?: string;
  verifier?: string;
  runtime?: string;
  /** Seconds for one run, in place of the contract's own limit. */
  timeout?: number;
}

export interface Plan {
  corpus: string;
  suite: Suite;
  /** Where the vectors come from, in words. */
  source: string;
  manifest?: Manifest;
  release?: string;
  /** The command line under test. Without one, Trustdeck's own verifier is. */
  command?: string;
  timeoutSeconds?: number;
}

const SEE_LIST = 'See the corpora that it runs with --list-corpora.';

function corpusNamed(name: string): KnownCorpus {
  const corpus = CORPORA.find((known) => known.name === name || known.name === `vectors-${name}`);
  if (!corpus) throw new InputError(`This harness does not run the corpus "${name}".`, SEE_LIST);
  return corpus;
}

/** `--vectors` names one corpus, or a folder of them. */
function manifestIn(vectors: string, name: string): Manifest {
  const folder = [resolve(vectors), resolve(vectors, name)].find(holdsCorpus);
  if (!folder)
    throw new InputError(`${vectors} holds neither ${MANIFEST} nor ${name}/${MANIFEST}.`, "Name a corpus's folder.");
  return readManifest(folder);
}

function corpusOf({ folder, content }: Manifest): KnownCorpus {
  const corpus = CORPORA.find((known) => known.suite === content.suite);
  if (!corpus) throw new InputError(`This harness does not run the suite "${content.suite}" in ${folder}.`, SEE_LIST);
  return corpus;
}

function requireVerifier({ name, builtIn }: KnownCorpus, verifier: string | undefined): void {
  if (verifier !== undefined || builtIn) return;
  const flags =
    name === EFFECT_CORPUS ? '--runtime CMD, or a verifier of saved trails with --verifier CMD' : '--verifier CMD';
  throw new InputError(`Trustdeck's own verifier does not read ${name}.`, `Name the program to test with ${flags}.`);
}

function verifierPlan(manifest: Manifest, verifier: string | undefined): Plan {
  const corpus = corpusOf(manifest);
  requireVerifier(corpus, verifier);
  const { name, contract } = corpus;
  const suite = contract.kind === 'cases' ? caseSuite(manifest, contract) : statementSuite(manifest, contract);
  return { corpus: name, suite, source: manifest.folder, manifest, command: verifier };
}

async function planVerifier(
  { corpus: name, vectors, verifier }: ConformanceRequest,
  announce: (message: string) => void,
): Promise<Plan> {
  const corpus = corpusNamed(name ?? DEFAULT_CORPUS);
  if (vectors !== undefined) return verifierPlan(manifestIn(vectors, corpus.name), verifier);
  requireVerifier(corpus, verifier);
  if (corpus.name === EFFECT_CORPUS)
    return verifierPlan((await installedEffectManifest()) ?? noSavedTrails(), verifier);
  const plan = verifierPlan(readManifest(join(await pinnedCorpora(announce), corpus.name)), verifier);
  return { ...plan, source: `Probity's release ${PINNED_RELEASE}`, release: PINNED_RELEASE };
}

function noSavedTrails(): never {
  throw new InputError(
    `The saved trails of ${EFFECT_CORPUS} are not in Probity's release ${PINNED_RELEASE}.`,
    'Install agent-evidence-vectors 0.30 or later, or name the corpus with --vectors DIR.',
  );
}

async function installedEffectManifest(): Promise<Manifest | undefined> {
  const corpora = await installedCorpora();
  return corpora && holdsCorpus(join(corpora, EFFECT_CORPUS)) ? readManifest(join(corpora, EFFECT_CORPUS)) : undefined;
}

async function planRuntime({ corpus, vectors, verifier, runtime }: ConformanceRequest): Promise<Plan> {
  if (verifier !== undefined) throw new InputError('Give --verifier or --runtime, not both.');
  const manifest = vectors === undefined ? await installedEffectManifest() : manifestIn(vectors, EFFECT_CORPUS);
  if (
    corpusNamed(corpus ?? EFFECT_CORPUS).name !== EFFECT_CORPUS ||
    (manifest && manifest.content.suite !== EFFECT_SUITE)
  ) {
    throw new InputError(`--runtime runs only ${EFFECT_CORPUS}.`, 'Test a verifier with --verifier CMD.');
  }
  const plan = { corpus: EFFECT_CORPUS, command: runtime };
  if (manifest)
    return { ...plan, suite: probityEffectSuite(manifest), source: `Probity's corpus in ${manifest.folder}`, manifest };
  return {
    ...plan,
    suite: effectSuite(OWN_SCENARIOS),
    source: "Trustdeck's own scenarios, as Probity's are not installed",
  };
}

/** Finds the corpus that was asked for and checks its bytes. Nothing is run yet. */
export async function planConformance(request: ConformanceRequest, announce: (message: string) => void): Promise<Plan> {
  const plan = request.runtime === undefined ? await planVerifier(request, announce) : await planRuntime(request);
  return { ...plan, timeoutSeconds: request.timeout };
}
