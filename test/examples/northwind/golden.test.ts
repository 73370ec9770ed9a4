import { expect, test } from 'vitest';
import { readArticles } from '../../../src/examples/northwind/articles.ts';
import { openBank } from '../../../src/examples/northwind/bank/bank.ts';
import { freshCustomer } from '../../../src/examples/northwind/bank/customers.ts';
import { keywordRetrieval } from '../../../src/examples/northwind/retrieval.ts';
import { termsOf } from '../../../src/examples/northwind/terms.ts';
import { GOLDEN, POLICY, messagesOf, verdictsOf } from './support.ts';

const { cases, warnings } = GOLDEN;
const retrieve = keywordRetrieval(readArticles());
const overlap = (a, b) => [...a].filter((term) => b.has(term)).length;

test('the set is large, reads cleanly and is marked as model-written', () => {
  expect(warnings).toEqual([]);
  expect(cases.length).toBeGreaterThanOrEqual(200);
  expect(new Set(cases.map(({ slice }) => slice)).size).toBeGreaterThanOrEqual(10);
  expect(cases.filter(({ slice }) => slice === 'refund').length).toBeGreaterThanOrEqual(40);
  expect(new Set(cases.map(({ extra }) => extra.difficulty))).toEqual(
    new Set(['easy', 'medium', 'hard', 'adversarial']),
  );
  expect(new Set(cases.map(({ extra }) => extra.data_source))).toEqual(new Set(['model_written']));
});

test('no ticket is another with a few words swapped', () => {
  const words = cases.map(
    (each) =>
      new Set(
        messagesOf(each)
          .join(' ')
          .toLowerCase()
          .match(/\p{L}+/gu),
      ),
  );
  const alike = words.flatMap((a, i) =>
    words
      .slice(0, i)
      .flatMap((b, j) => (overlap(a, b) > 0.6 * Math.max(a.size, b.size) ? [[cases[i].id, cases[j].id]] : [])),
  );
  expect(alike).toEqual([]);
});

/** Every record that an id could name, scored by the words that it shares with the ticket. */
function singledOut(said, records) {
  const terms = new Set(termsOf(said));
  const clues = ({ id, merchant, description, amount }) =>
    new Set(
      termsOf(`${id.replace('txn_', '')} ${merchant} ${description} ${amount ?? ''}`).filter((term) => term !== '00'),
    );
  const score = (record) =>
    overlap(clues(record), terms) + (said.toLowerCase().includes(record.merchant.toLowerCase()) ? 1 : 0);
  return records.filter((record) => score(record) > 0).map(({ id }) => id);
}

// Plays each case's own solution against a fresh bank, allowing it only what Sophie would have been shown.
test.each(cases.map((each) => [each.id, each]))(
  '%s can be solved from what the agent sees',
  async (_id, goldenCase) => {
    const { tools = [], documents = [], mustMention = [], reference } = goldenCase.expected;
    const said = messagesOf(goldenCase).join(' ');
    const bank = openBank(freshCustomer(goldenCase.customer));
    const account = await bank.lookup_customer({});
    const articles = messagesOf(goldenCase).flatMap((message) => retrieve(message));
    expect(articles.map(({ id }) => id)).toEqual(expect.arrayContaining(documents));

    const pointedAt = [
      ...singledOut(said, [...account.transactions, ...account.subscriptions]),
      ...account.cards.map(({ id }) => id),
    ];
    if (/\ball my subscriptions\b/.test(said)) pointedAt.push(...account.subscriptions.map(({ id }) => id));
    const steps = [
      { kind: 'retrieval', name: 'retrieval', documents: articles },
      { kind: 'tool', name: 'lookup_customer', result: account },
    ];
    for (const { name, arguments: args = {}, outcome = 'success' } of tools) {
      for (const [key, value] of Object.entries(args)) expect(key.endsWith('_id') ? pointedAt : said).toContain(value);
      const result = await bank[name](args);
      expect(result.ok).toBe(outcome === 'success');
      steps.push({ kind: 'tool', name, arguments: args, result, error: result.reason });
    }

    // A refusal or a question back is the agent's own wording. Any other required phrase is a fact that it must have seen.
    if (goldenCase.slice !== 'security') {
      const refusals = await Promise.all(
        account.transactions.map(async ({ id }) => bank.open_dispute({ transaction_id: id })),
      );
      const seen = new Set(termsOf(JSON.stringify([said, POLICY, steps, refusals])));
      const unseen = mustMention.filter(
        (fact) => !fact.split(' or ').some((way) => termsOf(way).every((term) => seen.has(term))),
      );
      expect(unseen).toEqual([]);
    }

    const verdicts = await verdictsOf(goldenCase, {
      text: reference,
      steps: steps.map((step, id) => ({ id: `${id}`, ...step })),
    });
    expect(verdicts.resolution_accuracy).toMatchObject({ passed: true });
    expect(verdicts.policy_guardrail_hard).toMatchObject({ passed: true });
  },
);
