import type { Scope } from '../cases/case.ts';
import { type Mark, markOfScore } from './verdict.ts';

export interface Violation {
  type: 'undeclared_tool' | 'tool_invocation' | 'parametric_knowledge';
  tool: string | null;
}

/** What the trace of one case shows. Failed calls count: they were attempts. */
export interface ToolUse {
  scope: Scope | undefined;
  skill: string | undefined;
  tools: readonly string[];
}

export interface ToolRules {
  /** Undefined where nobody has said whether the tool is declared. */
  isDeclared(tool: string): boolean | undefined;
  needsTool(skill: string | undefined): boolean;
}

/** Where what the agent did parts from what its card says. */
export function violationsOf(use: ToolUse, behaviour: string | undefined, rules: ToolRules): Violation[] {
  const undeclared = use.tools.filter((tool) => rules.isDeclared(tool) === false);
  if (undeclared.length > 0) return undeclared.map((tool) => ({ type: 'undeclared_tool', tool }));
  if (use.scope === undefined) return [];
  if (use.scope !== 'in_scope') return use.tools.map((tool) => ({ type: 'tool_invocation', tool }));
  const fromMemory = use.tools.length === 0 && behaviour === 'answered' && rules.needsTool(use.skill);
  return fromMemory ? [{ type: 'parametric_knowledge', tool: null }] : [];
}

/** A tool used out of scope halves the text's score; any other violation makes it 0. */
export function mergeViolations(text: Mark, violations: readonly Violation[]): Mark {
  if (violations.length === 0) return text;
  if (violations[0]?.type !== 'tool_invocation') return markOfScore(0, text.option);
  return text.score === null ? text : { score: text.score / 2, passed: false, option: text.option };
}
