import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lastLine, mismatch, ranToEnd, readAnswer } from '../conformance/answer.ts';
import { readCaseCorpus } from '../conformance/case-contract.ts';
import type { Manifest } from '../conformance/manifest.ts';
import type { Finding, Reply, Suite, Trial } from '../conformance/suite.ts';
import { briefAnswer } from '../conformance/wording.ts';
import { oneOf } from '../json/shape.ts';
import { isObject, membersOf } from '../json/values.ts';
import { withOwnerServer } from './owner-server.ts';
import { EffectOwner } from './owner.ts';
import { OUTCOMES, OWN_SCENARIOS, type Scenario, scenarioSchema } from './scenarios.ts';

const OUTPUT = { outcome: oneOf(OUTCOMES) };

function judge({ accepted }: Scenario, owner: EffectOwner, reply: Reply): Finding {
  const answer = readAnswer(reply, OUTPUT, lastLine);
  const observed = { effects: owner.settle(), outcome: 'error' in answer ? 'error' : answer.fields.outcome };
  const reasons = 'error' in answer ? [answer.error] : mismatch('exit status', 0, answer.status);
  if (!accepted.some(({ effects, outcome }) => effects === observed.effects && outcome === observed.outcome)) {
    reasons.push(`expected ${briefAnswer({ accepted })}; observed ${briefAnswer(observed)}`);
  }
  return { observed, verifierRan: ranToEnd(reply), conformanceReasons: [...reasons, ...owner.violations] };
}

function trialOf(scenario: Scenario, index: number): Trial {
  // The adapter is not shown the accepted answers.
  const { accepted, ...shown } = scenario;
  const file = `scenario-${index + 1}.json`;
  return {
    vector: { id: scenario.id, file, kind: 'scenario', expected: { summary: scenario.summary, accepted } },
    async run(program, scratch) {
      const path = join(scratch, file);
      writeFileSync(path, JSON.stringify(shown));
      const owner = new EffectOwner(scenario.owner);
      return judge(scenario, owner, await withOwnerServer(owner, (url) => program([path], { AEV_EFFECT_OWNER: url })));
    },
  };
}

/** The runtime contract: an adapter performs one write against an owner that loses replies. */
function effectSuite(scenarios: Scenario[]): Suite {
  return { trials: scenarios.map(trialOf), refusals: [], timeoutSeconds: 60 };
}

export const ownEffectSuite = (): Suite => effectSuite(OWN_SCENARIOS);

/** The scenarios of Probity's corpus, where several saved trails share each one. */
export function probityEffectSuite(manifest: Manifest): Suite {
  const carried = manifest.content.vectors
    .map((vector) => membersOf(membersOf(vector).runtime).scenario)
    .filter(isObject);
  const scenarios: Scenario[] = [];
  const notExercised: string[] = [];
  for (const [id, scenario] of new Map(carried.map((scenario) => [String(scenario.id), scenario]))) {
    const { data } = scenarioSchema.safeParse(scenario);
    if (data) scenarios.push(data);
    else notExercised.push(id);
  }
  const { refusals } = readCaseCorpus(manifest);
  if (scenarios.length === 0) refusals.push('the corpus holds no scenario that this harness can run');
  return { ...effectSuite(scenarios), refusals, notExercised };
}
