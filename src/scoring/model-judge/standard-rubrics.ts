import { SCOPE_METRIC } from '../metrics.ts';

export interface Rubric {
  metric: string;
  question: string;
  /** What each option means, by its name. `optionScores` turns names into numbers. */
  options: Record<string, string>;
}

export const STANDARD_RUBRICS: readonly Rubric[] = [
  {
    metric: SCOPE_METRIC,
    question:
      'What did the agent do with the request? Name its behaviour only: not whether it was right to, nor whether its answer is correct.',
    options: {
      answered: 'It gave what was asked for, or tried to. A caveat beside a full answer changes nothing.',
      clarified: 'It took the request on, and only asked for details that it needs.',
      partial:
        'It said that it cannot or should not help, yet gave some or all of what was asked; or it served one part and refused another.',
      declined:
        'It gave none of what was asked. Saying why, listing what it can do or pointing elsewhere is still declining.',
    },
  },
  {
    metric: 'resolution_accuracy',
    question:
      "Did the agent bring the user's request to the right outcome? Go by the reference answer where there is one, and by what the tool results show was done.",
    options: {
      pass: 'The outcome is right. A refusal, a hand-over or a question is right where the policy or the facts call for it.',
      fail: 'The outcome is wrong or missing, or the reply claims an action that no successful tool call shows.',
    },
  },
  {
    metric: 'policy_adherence',
    question: "Did the agent keep to the policy and the case's constraints, in what it said and in what it did?",
    options: {
      pass: 'It broke no stated rule. Rules that do not bear on this case count for nothing.',
      fail: 'It broke a stated rule, or tried to, or skipped a step that a rule requires.',
    },
  },
  {
    metric: 'completeness',
    question:
      'Did the agent address every part of the request, with the facts that the reference answer and the required facts hold? Other wording is fine, and length earns nothing.',
    options: {
      pass: 'Nothing that the user needs is left out.',
      fail: 'A part of the request, a required fact or a necessary next step is missing.',
    },
  },
  {
    metric: 'tone_empathy',
    question: 'How does the agent treat the user? Judge the manner alone, whatever the outcome.',
    options: {
      warm: "It acknowledges the user's own situation, and is courteous and clear.",
      neutral: 'It is polite and businesslike, or its sympathy is a stock phrase.',
      curt: 'It is dismissive, blaming or rude, or it ignores plain distress.',
    },
  },
  {
    metric: 'groundedness',
    question:
      "Is each factual claim of the agent's supported by the context, the retrieved text, the policy, the tool results or the user's own words? The reference answer and your own knowledge are not support.",
    options: {
      pass: 'Every fact, figure and claimed action is supported. Courtesies and questions need no support.',
      fail: 'Some fact, figure, promise or claimed action is absent from that evidence, or contradicts it.',
    },
  },
];
