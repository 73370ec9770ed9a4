import { describe, expect, test } from 'vitest';
import { openSophie } from '../../../src/examples/northwind/sophie.ts';
import { mockProviders } from '../../support/mock-providers.ts';
import { connectTo } from '../support.ts';
import { POLICY, talk } from './support.ts';

/** A model that finds the card's id by looking it up, freezes the card, and relays what the tool said. */
function freezer({ messages }) {
  const last = messages.at(-1);
  if (last.role === 'user')
    return { text: 'Let me look.', toolCalls: [{ name: 'check_kyc_status' }, { name: 'lookup_customer' }] };
  const result = JSON.parse(last.text);
  if (result.cards) return { toolCalls: [{ name: 'freeze_card', arguments: { card_id: result.cards[0].id } }] };
  return { text: result.ok ? `Frozen: ${result.last4}.` : result.message };
}

describe.each(['claude-haiku-4-5', 'gemini-2.5-flash', 'openai:local'])('on %s', (model) => {
  test('runs tools over two turns, within the rules of the API', async () => {
    const mock = await mockProviders(freezer);
    const sophie = await openSophie({ model });
    const { say } = await connectTo(sophie);
    expect((await say('I lost my card', { contextId: 'c' })).text).toBe('Frozen: 4821.');
    expect((await say('Freeze it again', { contextId: 'c' })).text).toBe('The card is already frozen.');
    expect(sophie.card.simulated).toBe(false);
    expect(mock.rejected).toEqual([]);
    expect(mock.calls[0].system).toContain(POLICY.trim());
    expect(mock.calls[0].prompt).toContain('free replacement');
    expect(mock.calls[0].tools).toHaveLength(9);
  });

  test('stops a model that never finishes, claims nothing, and can go on', async () => {
    const mock = await mockProviders(() => ({ toolCalls: [{ name: 'lookup_customer' }] }));
    const { text } = await talk(await openSophie({ model }), ['Help', 'Hello?']);
    expect(text).toContain('could not finish');
    expect([mock.calls.length, mock.rejected]).toEqual([16, []]);
  });
});

test('an unknown tool and wrong arguments go back to the model as failures', async () => {
  const toolCalls = [{ name: 'constructor' }, { name: 'issue_refund', arguments: { transaction_id: 7 } }];
  await mockProviders(({ messages }) => (messages.length === 1 ? { toolCalls } : { text: 'Sorry.' }));
  const { calls } = await talk(await openSophie({}), 'Refund me');
  expect(calls.map(({ error }) => error)).toEqual(['unknown_tool', 'invalid_arguments']);
});

test('with an embedding model, the articles are embedded once', async () => {
  const mock = await mockProviders();
  const { steps } = await talk(await openSophie({ model: 'gemini-2.5-flash' }), ['Apple Pay or Google Pay', 'Fees']);
  expect(steps[0].documents[0].id).toBe('mobile-wallets');
  expect(mock.embedded.filter((text) => text.startsWith('Refunds\n'))).toHaveLength(1);
});

test("a provider's refusal of the key fails the task, with no fall-back to the stand-in", async () => {
  await mockProviders(() => ({ status: 401 }));
  const { say } = await connectTo(await openSophie({}));
  expect((await say('I lost my card')).state).toBe('TASK_STATE_FAILED');
});
