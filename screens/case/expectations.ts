import type { Expectations } from '../../src/cases/case.ts';

/** What a case expects, in words. What it does not state is left out. */
export function expectationTexts(expected: Expectations = {}): [label: string, text: string][] {
  const tools = expected.tools?.map(({ name, arguments: given, outcome }) =>
    [name, given && JSON.stringify(given), outcome === 'failure' && '(refused)'].filter(Boolean).join(' '),
  );
  const texts = {
    Tools: tools?.join(', '),
    Never: [...(expected.forbiddenTools ?? []), ...(expected.mustNotClaim ?? [])].join('; '),
    Escalate: expected.escalate === undefined ? undefined : expected.escalate ? 'yes' : 'no',
    Documents: expected.documents?.join(', '),
    Mentions: expected.mustMention?.join('; '),
    Policy: expected.policyConstraints?.join('; '),
    Reference: expected.reference,
  };
  return Object.entries(texts).flatMap(([label, text]) => (text ? [[label, text]] : []));
}
