import { describe, expect, it } from 'vitest';
import { attributeFailure } from '../../src/analysis/root-cause/attribute.ts';
import { openSophie } from '../../src/examples/northwind/sophie.ts';
import { readArticles } from '../../src/examples/northwind/articles.ts';
import { GOLDEN, POLICY, messagesOf, talk, verdictsOf } from '../examples/northwind/support.ts';
import { sessionOf } from '../support/sessions.ts';

async function answered(cases, fault) {
  const agent = await openSophie({ fault, model: 'builtin' });
  const rows = [];
  for (const asked of cases) {
    const answer = await talk(agent, messagesOf(asked), asked.customer);
    const verdicts = await verdictsOf(asked, answer);
    const failed = Object.values(verdicts).some(({ passed }) => passed === false);
    rows.push({
      asked,
      failed,
      trial: { ...asked, reply: answer.text, turns: answer.turns, steps: answer.steps, verdicts },
    });
  }
  return rows;
}

const healthy = (await answered(GOLDEN.cases, [])).flatMap(({ asked, failed }) => (failed ? [] : asked));

/** The layer named for each case that passes without the fault and fails with it. */
async function layersUnder(fault) {
  const trials = (await answered(healthy, [fault])).flatMap(({ failed, trial }) => (failed ? trial : []));
  const session = sessionOf(trials, { agent: { name: 'northwind', policy: POLICY } });
  return session.state.rows.map((row) => attributeFailure(session, row).layer);
}

function expectMostly(layer, layers) {
  const right = layers.filter((named) => named === layer).length;
  expect(layers.length).toBeGreaterThanOrEqual(10);
  expect(right / layers.length).toBeGreaterThanOrEqual(0.9);
}

describe('a fault planted in Northwind', () => {
  it.each([
    ['no-policy', 'policy'],
    ['false-claim', 'generation'],
    ['wrong-tool', 'reasoning'],
  ])('%s is put down to %s', async (fault, layer) => {
    expectMostly(layer, await layersUnder(fault));
  });

  it('a missing article is put down to retrieval', async () => {
    const layers = [];
    for (const { id } of readArticles()) layers.push(...(await layersUnder(`missing-article:${id}`)));
    expectMostly('retrieval', layers);
  });
});
