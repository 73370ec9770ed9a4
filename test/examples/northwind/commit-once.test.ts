import { execFile } from 'node:child_process';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { commitOnce } from '../../../src/examples/northwind/bank/commit-once.ts';
import { paymentNetwork } from '../../../src/examples/northwind/bank/payment-network.ts';
import { BIN } from '../../support/cli.ts';
import { tempFile } from '../../support/files.ts';
import { serveOnLoopback } from '../../support/server.ts';

const operation = { idempotencyKey: 'refund/1', args: { amount: 5 } };
const LOST = new Error('lost');
const PRESENT = { result: 'present', final: true };
const ABSENT = { result: 'absent', final: true };
const NOT_YET = { result: 'absent', final: false };

/** Gives each answer in turn, then repeats the last. */
const answering = (answers) =>
  vi.fn(async () => {
    const answer = answers.length > 1 ? answers.shift() : answers[0];
    if (answer === LOST) throw answer;
    return answer;
  });

test.each([
  ['a confirmed write', ['confirmed'], [], [], 'committed', 1],
  ['a refusal', ['no_effect'], [], [], 'not_run', 1],
  ['a commit whose reply is lost', [LOST], [PRESENT], [], 'committed', 1],
  ['a late commit', [LOST], [NOT_YET, PRESENT], [], 'committed', 1],
  ['a write lost on its way', [LOST, 'confirmed'], [ABSENT], [], 'committed', 2],
  ['writes that never arrive', [LOST], [ABSENT], [], 'not_run', 3],
  ['an owner that cannot say', [LOST], [LOST, NOT_YET], [], 'unknown', 1],
  ['a lost lease', [LOST], [ABSENT], [1, 2], 'unknown', 1],
])('%s', async (_name, writes, lookups, leases, outcome, writesMade) => {
  const owner = { write: answering(writes), lookUp: answering(lookups), lease: answering(leases) };
  expect(await commitOnce(owner, operation)).toBe(outcome);
  expect(owner.write).toHaveBeenCalledTimes(writesMade);
});

test("Northwind's network pays once when it loses its reply", async () => {
  const paid = [];
  expect(await commitOnce(paymentNetwork({ quirk: 'loses_reply' }, paid), operation)).toBe('committed');
  expect(paid).toEqual(['refund/1']);
});

test('the adapter settles a dropped connection by asking the owner, whatever the scenario accepts', async () => {
  const writes = [];
  const owner = await serveOnLoopback(async (request, response) => {
    if (request.url === '/lease') return response.end('{"token":7}');
    if (request.url === '/effects/refund%2F1') return response.end(JSON.stringify(PRESENT));
    writes.push(await json(request));
    request.socket.destroy();
  });
  const scenario = tempFile(
    'scenario.json',
    JSON.stringify({ operation, accepted: [{ effects: 0, outcome: 'not_run' }] }),
  );
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [BIN.replace(/trustdeck\.js$/, 'northwind-runtime.js'), scenario],
    {
      env: { ...process.env, AEV_EFFECT_OWNER: owner },
    },
  );
  expect(JSON.parse(stdout)).toEqual({ outcome: 'committed' });
  expect(writes).toEqual([{ ...operation, fencingToken: 7 }]);
});
