import { join, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { CORPORA, DEFAULT_CORPUS, EFFECT_CORPUS, EFFECT_SUITE, type KnownCorpus } from './corpora.ts';
import { MANIFEST, type Manifest, holdsCorpus, readManifest } from './manifest.ts';
import { PINNED_RELEASE, installedCorpora, releaseCorpora } from './release.ts';
import { statementSuite } from './statement-contract.ts';
import type { Suite } from './suite.ts';

export interface ConformanceRequest {
  corpus?: string;
  vectors?: string;
  /** A release of Probity's, in place of the pinned one. */
  release?: string;
  verifier?: string;
  runtime?: string;
  /** Seconds for one run, in place of the contract's own limit. */
  timeout?: number;
}

interface Origin {
  /** Where the vectors come from, in words. */
  source: string;
  manifest: Manifest;
  release?: string;
}

export interface Plan extends Partial<Origin> {
  corpus: string;
  suite: Suite;
  source: string;
  /** The command line under test. Without one, Trustdeck's own verifier is. */
  command?: string;
  timeoutSeconds?: number;
}

type Announce = (message: string) => void;

const SEE_LIST = 'See the corpora that it runs with --list-corpora.';

function corpusNamed(name: string): KnownCorpus {
  const corpus = CORPORA.find((known) => known.name === name || known.name === `vectors-${name}`);
  if (!corpus) throw new InputError(`This harness does not run the corpus "${name}".`, SEE_LIST);
  return corpus;
}

function corpusOf({ folder, content }: Manifest): KnownCorpus {
  const corpus = CORPORA.find((known) => known.suite === content.suite);
  if (!corpus) throw new InputError(`This harness does not run the suite "${content.suite}" in ${folder}.`, SEE_LIST);
  return corpus;
}

/** `--vectors` names one corpus, or a folder of them. */
function inFolder(vectors: string, name: string): Origin {
  const folder = [resolve(vectors), resolve(vectors, name)].find(holdsCorpus);
  if (folder) return { source: folder, manifest: readManifest(folder) };
  throw new InputError(`${vectors} holds neither ${MANIFEST} nor ${name}/${MANIFEST}.`, "Name a corpus's folder.");
}

async function inRelease(release: string, name: string, announce: Announce): Promise<Origin> {
  const folder = join(await releaseCorpora(release, announce), name);
  if (holdsCorpus(folder)) return { source: `Probity's release ${release}`, manifest: readManifest(folder), release };
  throw new InputError(`Probity's release ${release} lacks ${name}.`, 'Name a later one with --release.');
}

/** Undefined for the uncertain-effect corpus where it is not installed, as the pinned release lacks it. */
async function originOf(name: string, request: ConformanceRequest, announce: Announce): Promise<Origin | undefined> {
  const { vectors, release } = request;
  if (vectors !== undefined) return inFolder(vectors, name);
  if (release !== undefined || name !== EFFECT_CORPUS) {
    return inRelease(release?.replace(/^v/, '') ?? PINNED_RELEASE, name, announce);
  }
  const corpora = await installedCorpora();
  if (corpora === undefined || !holdsCorpus(join(corpora, name))) return undefined;
  return { ...inFolder(corpora, name), source: `Probity's installed corpus, ${join(corpora, name)}` };
}

function requireVerifier({ name, builtIn }: KnownCorpus, verifier: string | undefined): void {
  if (verifier !== undefined || builtIn) return;
  const flags = name === EFFECT_CORPUS ? '--runtime CMD' : '--verifier CMD';
  throw new InputError(`Trustdeck's own verifier does not read ${name}.`, `Name the program to test with ${flags}.`);
}

async function planVerifier(request: ConformanceRequest, announce: Announce): Promise<Plan> {
  const asked = corpusNamed(request.corpus ?? DEFAULT_CORPUS);
  // Before anything is downloaded.
  if (request.vectors === undefined) requireVerifier(asked, request.verifier);
  const origin = await originOf(asked.name, request, announce);
  if (!origin) {
    throw new InputError(
      `The saved trails of ${EFFECT_CORPUS} are not installed.`,
      'Name a release from 0.30.0 on with --release, or a copy with --vectors DIR.',
    );
  }
  const corpus = corpusOf(origin.manifest);
  requireVerifier(corpus, request.verifier);
  const { name, contract } = corpus;
  const suite =
    contract.kind === 'statements'
      ? statementSuite(origin.manifest, contract)
      : (await import('./case-contract.ts')).caseSuite(origin.manifest, contract);
  return { ...origin, corpus: name, suite, command: request.verifier };
}

async function planRuntime(request: ConformanceRequest, announce: Announce): Promise<Plan> {
  const otherCorpus = new InputError(`--runtime runs only ${EFFECT_CORPUS}.`, 'Test a verifier with --verifier CMD.');
  if (request.verifier !== undefined) throw new InputError('Give --verifier or --runtime, not both.');
  if (corpusNamed(request.corpus ?? EFFECT_CORPUS).name !== EFFECT_CORPUS) throw otherCorpus;
  const origin = await originOf(EFFECT_CORPUS, request, announce);
  if (origin && origin.manifest.content.suite !== EFFECT_SUITE) throw otherCorpus;
  const { ownEffectSuite, probityEffectSuite } = await import('../effects/contract.ts');
  const plan = { corpus: EFFECT_CORPUS, command: request.runtime };
  if (origin) return { ...plan, ...origin, suite: probityEffectSuite(origin.manifest) };
  return { ...plan, suite: ownEffectSuite(), source: "Trustdeck's own scenarios, as Probity's are not installed" };
}

/** Finds the corpus that was asked for and checks its bytes. Nothing is run yet. */
export async function planConformance(request: ConformanceRequest, announce: Announce): Promise<Plan> {
  const plan = await (request.runtime === undefined ? planVerifier : planRuntime)(request, announce);
  return { ...plan, timeoutSeconds: request.timeout };
}
