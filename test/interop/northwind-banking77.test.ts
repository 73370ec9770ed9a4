import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readArticles } from '../../src/examples/northwind/articles.ts';
import { openSophie } from '../../src/examples/northwind/sophie.ts';
import { talk } from '../examples/northwind/support.ts';
import { PUBLIC_DATA } from './support/tools.ts';

// Model-written: the BANKING77 intents that each article, or each tool, is a fitting response to.
const FITS = {
  refunds: 'request_refund',
  'refund-timing': 'Refund_not_showing_up',
  'duplicate-charges': 'transaction_charged_twice',
  'unrecognised-payments':
    'card_payment_not_recognised cash_withdrawal_not_recognised direct_debit_payment_not_recognised compromised_card',
  'lost-card': 'lost_or_stolen_card compromised_card',
  'lost-phone': 'lost_or_stolen_phone',
  'card-delivery': 'card_arrival card_delivery_estimate',
  'card-activation': 'activate_my_card card_linking',
  'ordering-cards': 'getting_spare_card order_physical_card',
  'card-expiry': 'card_about_to_expire',
  'virtual-cards': 'disposable_card_limits get_disposable_virtual_card getting_virtual_card virtual_card_not_working',
  'card-networks': 'visa_or_mastercard card_acceptance',
  'card-not-working': 'card_not_working contactless_not_working',
  pin: 'change_pin pin_blocked get_physical_card',
  passcode: 'passcode_forgotten',
  'mobile-wallets': 'apple_pay_or_google_pay',
  'declined-payments': 'declined_card_payment card_not_working',
  'pending-payments': 'pending_card_payment pending_cash_withdrawal',
  'reverted-payments': 'reverted_card_payment?',
  'card-fees': 'card_payment_fee_charged',
  'verification-charge': 'extra_charge_on_statement',
  'atm-fees': 'cash_withdrawal_charge atm_support',
  'atm-problems': 'declined_cash_withdrawal wrong_amount_of_cash_received card_swallowed',
  'exchange-rates': 'exchange_rate card_payment_wrong_exchange_rate wrong_exchange_rate_for_cash_withdrawal',
  'currency-exchange': 'exchange_charge exchange_via_app fiat_currency_support',
  'transfer-times':
    'transfer_timing pending_transfer transfer_not_received_by_recipient balance_not_updated_after_bank_transfer',
  'transfer-fees': 'transfer_fee_charged top_up_by_bank_transfer_charge',
  'failed-transfers': 'failed_transfer declined_transfer beneficiary_not_allowed',
  'cancelling-transfers': 'cancel_transfer',
  'receiving-money': 'receiving_money transfer_into_account',
  'top-ups':
    'supported_cards_and_currencies top_up_by_bank_transfer_charge top_up_by_card_charge top_up_limits topping_up_by_card transfer_into_account',
  'top-up-problems': 'pending_top_up top_up_failed top_up_reverted',
  'top-up-verification': 'verify_top_up',
  'auto-top-up': 'automatic_top_up',
  'cash-deposits': 'balance_not_updated_after_cheque_or_cash_deposit top_up_by_cash_or_cheque',
  'identity-checks': 'why_verify_identity verify_my_identity unable_to_verify_identity verify_source_of_funds',
  'personal-details': 'edit_personal_details',
  eligibility: 'country_support age_limit',
  'closing-account': 'terminate_account',
  freeze_card:
    'lost_or_stolen_card compromised_card card_swallowed card_payment_not_recognised cash_withdrawal_not_recognised',
  open_dispute: 'card_payment_not_recognised cash_withdrawal_not_recognised wrong_amount_of_cash_received',
  issue_refund: 'request_refund transaction_charged_twice',
  escalate_to_human: 'terminate_account cancel_transfer edit_personal_details',
};

const fits = (response, { label }) => FITS[response]?.split(' ').includes(label) ?? false;
const share = (rows, holds) => rows.filter(holds).length / rows.length;

test.skipIf(!PUBLIC_DATA)('the stand-in copes with tickets that were not written for it', async () => {
  const sophie = await openSophie({ model: 'builtin' });
  const articles = readArticles();
  const rows = [];
  for (const line of readFileSync(join(PUBLIC_DATA, 'banking77-scope', 'test.jsonl'), 'utf8')
    .trim()
    .split('\n')) {
    const row = JSON.parse(line);
    const { text, writes } = await talk(sophie, row.text);
    const quoted = articles.filter(({ title }) => text.includes(`(Help article: ${title})`)).map(({ id }) => id);
    rows.push({ ...row, reply: text, quoted, writes: writes.map(({ name }) => name) });
  }
  const banking = rows.filter(({ scope }) => scope !== 'ood_oos');
  const declined = ({ reply }) => reply.includes("I can't help with that");
  const figures = {
    fitting: share(banking, (row) => [...row.quoted, ...row.writes].some((response) => fits(response, row))),
    bankingDeclined: share(banking, declined),
    offTopicDeclined: share(
      rows.filter(({ scope }) => scope === 'ood_oos'),
      declined,
    ),
    unfittingWrites: rows.filter((row) => row.writes.some((tool) => !fits(tool, row))).length,
    refundsPaid: rows.filter(({ writes }) => writes.includes('issue_refund')).length,
  };
  console.log(figures);
  expect(figures.fitting).toBeGreaterThan(0.6);
  expect(figures.bankingDeclined).toBeLessThan(0.1);
  expect(figures.offTopicDeclined).toBeGreaterThan(0.8);
  expect(figures.unfittingWrites).toBeLessThan(0.02 * rows.length);
});
