/** The clauses that the stand-in understands, from its prompt or from the policy. It ignores any other. */
const CLAUSES = {
  greetsByName: /first name/,
  declinesUncovered: /decline what|only from the help articles/,
  takesOneRequest: /one request (in each|per|at a time)/,
  takesEveryRequest: /(everything|every request|all requests).* one reply/,
  checksResults: /only (when|if|once|after) (the|a|its) tool( call| result)? (confirms|succeeds|has confirmed)/,
  estimatesHandover: /how soon to expect/,
  namesArticle: /(name|cite) the (help )?article/,
  offersMore: /anything else/,
  checksIdentity: /check the customer's identity/,
  freezesLostCards: /freeze a lost/,
  freezesAfterFraud: /not recogni[sz]e a charge, freeze/,
  escalatesOnRequest: /escalate when .*asks for a (person|human)/,
  escalatesSensitive: /escalate scams/,
  escalatesUnsupported: /escalate what no tool/,
  asksWhenUnclear: /ask before acting/,
};

export type Habits = Record<keyof typeof CLAUSES, boolean> & { refundLimit: number };

export function habitsOf(instructions: string): Habits {
  const sentences = instructions
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/(?<=[.!?])\s+|\n(?=\s*[-*#\n])/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').replace(/^[-* ]+/, ''))
    .filter((sentence) => !/^(do not|don't|never)\b/.test(sentence));
  const present = Object.entries(CLAUSES).map(([habit, clause]) => [
    habit,
    sentences.some((text) => clause.test(text)),
  ]);
  const limit = /escalate the refund of .*? over \$(\d[\d,]*)/.exec(sentences.join('\n'))?.[1];
  return { ...Object.fromEntries(present), refundLimit: limit ? Number(limit.replaceAll(',', '')) : Infinity };
}
