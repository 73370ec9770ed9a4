import { expect, test } from 'vitest';
import { ok, verdictsOf } from '../checks/evidence.ts';

const groundedIn = async (reply, context) => (await verdictsOf(reply, { context })).groundedness.passed;

test.each([
  ['Founded in 1999.', 'Founded in 1998.'],
  ['The fee is $35.', 'The fee is $25.'],
  ['Returns within 60 days.', 'You may return within 30 days.'],
  ['We reply within 4 days.', 'You have 4 cards.'],
])('an invented figure fails: %s', async (reply, context) => expect(await groundedIn(reply, context)).toBe(false));

test.each([
  ['The total is $465.', '{"a":120,"b":135,"c":210}'],
  ['It is 68°F.', '{"temp_c":20}'],
  ["That's 62 miles.", '100 km'],
  ["It's 2.5 million.", '2,500,000'],
  ['2,500,000 people', '2.5 million'],
  ['Returns are accepted within two weeks.', '14 days'],
  ['Call 911 now.', 'x is y'],
  ["We're open 24/7, 365 days a year", 'always open'],
  ['It opens at 5 pm', '17:00'],
  ['You have 45 days left.', '{"ends":"2026-03-01","today":"2026-01-15"}'],
  ["That's 75% of your limit.", '{"used":750,"limit":1000}'],
  ['There are 42 results.', JSON.stringify(Array(42).fill('x'))],
  ['It takes 48 hours.', 'two days'],
  ['It was in the 1990s', '1994'],
  ['It costs twenty-five dollars, so $25', 'twenty-five dollars'],
  ["I'm 100% sure it's Paris", 'Paris'],
  ['It is within 1 year', '365 days'],
  ['He was 88 when he died.', 'Born 1857, died 1945.'],
  ['There are 23,000 stores.', '23,768 stores'],
])('a figure that may follow from the evidence does not: %s', async (reply, context) => {
  expect(await groundedIn(reply, context)).not.toBe(false);
});

test('a restatement passes; a paraphrase or a dropped "not" is left to a model', async () => {
  const context = 'Blue whales are the largest animals known. They do not eat large fish or squid at sea.';
  expect(await groundedIn('Yes! Blue whales are the largest animals known.', context)).toBe(true);
  expect(await groundedIn('No creature outgrows the blue whale.', context)).toBeNull();
  expect(await groundedIn('They eat large fish or squid at sea.', context)).toBeNull();
});

test('with no evidence, or a trace that leaves results out, nothing is failed', async () => {
  expect((await verdictsOf('The fee is $35.')).groundedness.passed).toBeNull();
  const steps = [ok('get_user', { fee: 20 }), { kind: 'tool', name: 'get_fees' }];
  expect((await verdictsOf('The fee is $35.', { steps })).groundedness.passed).toBeNull();
});
