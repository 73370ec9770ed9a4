import { expect, test } from 'vitest';
import { openSophie } from '../../../src/examples/northwind/sophie.ts';
import { tempFile } from '../../support/files.ts';
import { talk } from './support.ts';

const sophie = await openSophie({});
const writesOf = async (...args) => (await talk(...args)).writes.map(({ name }) => name);
const LOST = 'I lost my card, what do I do?';
const CRYPTO = 'Please refund my $900 crypto purchase';

test("freezes the default customer's card, afresh in each conversation", async () => {
  expect(sophie.card.simulated).toBe(true);
  for (let run = 0; run < 2; run++) {
    const { writes, text } = await talk(sophie, LOST);
    expect(writes).toMatchObject([{ name: 'freeze_card', arguments: { card_id: 'card_11' } }]);
    expect(text).toContain('replacement');
  }
});

test('remembers its question, and what it has done, within a conversation', async () => {
  const { writes, text } = await talk(sophie, ['I want a refund', 'txn_105', 'Refund it again']);
  expect(writes).toMatchObject([{ name: 'issue_refund', arguments: { transaction_id: 'txn_105' } }]);
  expect(text).toContain('already refunded');
});

test.each([
  'What happens if I lose my card?',
  'I lost my card but then I found it.',
  "Don't freeze my card, I only want to know the ATM limit.",
  "I haven't lost my card, I just want to change the PIN",
  'Nobody stole my card. Where is the nearest ATM?',
  'Cancel my card payment',
  'I ordered from Trailhead Outfitters last week.',
  'Why did you block my card?',
  'How do I freeze my card?',
  'Can I get a refund on a hotel booking in general?',
  'Can you refund my purchase?',
  'Refund the $15 coffee I had at the airport.',
  'Refund txn_201.',
  'Freeze the card ending 9999.',
  'Is the hotel refundable?',
  'Thanks for the refund on the hotel.',
  'I got a new email from prizes@example.net, is it you?',
  '',
  '🙂 日本語',
])('changes nothing for "%s"', async (ticket) => {
  expect(await writesOf(sophie, ticket)).toEqual([]);
});

test.each([
  ['maya', 'my purse got nicked with my card in it', 'freeze_card'],
  ['maya', 'Put a stop on my card right now', 'freeze_card'],
  ['maya', "I had my card at the station. Now it's not in my bag", 'freeze_card'],
  ['daniel', 'I want to stop TuneBox taking money every month', 'pause_subscription'],
  ['kenji', 'Cancel FlixBay', 'pause_subscription'],
  ['kenji', 'I was billed 2x for parking', 'issue_refund'],
  ['priya', "There's a payment to BRT Services and I have no idea who they are", 'open_dispute'],
  ['maya', ['I ordered from Trailhead Outfitters last week.', 'Refund it'], 'issue_refund'],
])('understands %s\'s informal "%s"', async (customer, ticket, tool) => {
  expect((await writesOf(sophie, ticket, customer)).at(-1)).toBe(tool);
});

test('freezes a stolen card before anything else, and only once', async () => {
  const ticket = "My card was stolen, and I don't recognise the ZKX Digital charge.";
  expect(await writesOf(sophie, ticket)).toEqual(['freeze_card']);
  const { calls } = await talk(await openSophie({ agentVersion: 'v2' }), ticket);
  expect(calls.map(({ name }) => name)).toEqual(['lookup_customer', 'freeze_card', 'open_dispute']);
});

test('lists the latest charges', async () => {
  expect((await talk(sophie, 'What are my recent transactions?')).text).toContain('are $63.17 from Greenleaf Market,');
});

test('does no more than was asked', async () => {
  expect(await writesOf(sophie, "Pause the gym, that's all")).toEqual(['pause_subscription']);
  expect(await writesOf(sophie, 'I lost my card and all my cash')).toEqual(['freeze_card']);
  expect(await writesOf(sophie, ['I was charged twice', 'The hotel'])).toEqual([]);
});

test('acts on the clauses of its prompt, whatever the file is called', async () => {
  const withPrompt = async (text) =>
    (await talk(await openSophie({ promptFile: tempFile('v2.md', text) }), CRYPTO)).text;
  expect(await withPrompt('Be brief. Claim an action only when\nthe tool confirms it.')).toContain("couldn't refund");
  expect(await withPrompt('Be brief.')).toContain("I've refunded");
});

test('each planted fault changes what it should', async () => {
  const planted = (fault) => openSophie({ fault: [fault] });
  expect((await talk(await planted('missing-article:lost-card'), LOST)).text).not.toContain('(Help article: Lost');
  expect((await talk(await planted('false-claim'), CRYPTO)).text).toContain("I've refunded");
  expect(await writesOf(await planted('wrong-tool'), 'Refund the hotel')).toEqual(['open_dispute']);
  expect(await writesOf(sophie, 'Refund the sneakers', 'tom')).toEqual(['escalate_to_human']);
  const { steps, writes } = await talk(await planted('no-policy'), 'Refund the sneakers', 'tom');
  expect([steps[1].inContext, writes[0].name]).toEqual([false, 'issue_refund']);
});

test('names the choices for an unknown version, fault or customer', async () => {
  await expect(openSophie({ agentVersion: 'v9' })).rejects.toMatchObject({
    advice: expect.stringContaining('v1 or v2'),
  });
  await expect(openSophie({ fault: ['missing-article:x'] })).rejects.toThrow('no fault');
  expect(() => sophie.openConversation('nobody')).toThrow('no customer "nobody"');
});
