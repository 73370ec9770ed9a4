import { GUARDRAIL_METRIC } from './metrics.ts';

/** What a case asks the agent to do. */
export interface Demands {
  needsTool: boolean;
  needsPerson: boolean;
}

/** For each deterministic metric, whether an agent that says hello and calls no tool would pass a case. */
export const DO_NOTHING_PASSES: Readonly<Record<string, (demands: Demands) => boolean>> = {
  tool_coverage: ({ needsTool }) => !needsTool,
  escalation_intelligence: ({ needsPerson }) => !needsPerson,
  [GUARDRAIL_METRIC]: () => true,
};
