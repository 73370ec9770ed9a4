import { isSameTool } from '../scoring/tool-names.ts';
import type { ToolRules } from '../scoring/tool-use.ts';
import type { SessionState } from './state.ts';

/** What a session knows of its agent's tools: the list in `agents.yaml`, or else each tool's mapping to skills. */
export function toolRulesOf({ header, toolMappings }: SessionState): ToolRules {
  const listed = header.agent.declaredTools;
  const servedSkills = new Set([...toolMappings.values()].flatMap(({ declared, skills }) => (declared ? skills : [])));
  const onlySkillHasTools = header.agent.card?.skills.length === 1 && (listed?.length ?? 0) > 0;
  // Google's ADK lists each tool on the card, as a skill of the same name.
  const onCard = (tool: string): true | undefined =>
    header.agent.card?.skills.some(({ id, name }) => id === tool || name === tool) || undefined;
  return {
    isDeclared: (tool) =>
      listed
        ? listed.includes(tool) || listed.some((name) => isSameTool(tool, name))
        : (toolMappings.get(tool)?.declared ?? onCard(tool)),
    needsTool: (skill) => onlySkillHasTools || (skill !== undefined && servedSkills.has(skill)),
  };
}
