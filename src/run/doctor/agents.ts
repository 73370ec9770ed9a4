import pLimit from 'p-limit';
import { AGENTS_FILE } from '../../agents/config/agents-file.ts';
import { connectAgent } from '../../agents/connect.ts';
import { type AgentEntry, atVersion, listAgents, resolveAgent } from '../../agents/registry.ts';
import { readTextFile } from '../../base/text-file.ts';
import { count } from '../../base/wording.ts';
import { type Check, type Finding, check } from './check.ts';

const AT_ONCE = 4;
const CARD_TIMEOUT_SECONDS = 10;

async function tryAgent(entry: AgentEntry): Promise<Finding> {
  for (const version of Object.keys(entry.versions)) {
    const { prompt, policy, card } = atVersion(entry, version);
    for (const file of [prompt, policy, card]) if (file !== undefined) readTextFile(file);
  }
  const connection = await connectAgent(entry.target, { cardTimeoutSeconds: CARD_TIMEOUT_SECONDS });
  await connection.close();
  const { card } = connection.profile;
  const described = card ? `${card.name}, ${count(card.skills.length, 'skill')}` : 'listening, with no card';
  return {
    status: connection.notes.length > 0 ? 'note' : 'ok',
    detail: entry.start ? `starts; ${described}` : described,
    advice: connection.notes.join('\n') || undefined,
  };
}

/** Reaches the agent given, or each in `agents.yaml`. None is sent a message. */
export function checkAgents(target: string | undefined): { entries: AgentEntry[]; checks: Promise<Check>[] } {
  try {
    const entries = target === undefined ? listAgents().filter(({ example }) => !example) : [resolveAgent(target)];
    const limit = pLimit(AT_ONCE);
    const checks = entries.map((entry) => limit(() => check('agents', entry.name, () => tryAgent(entry))));
    const none: Finding = {
      status: 'note',
      detail: 'no agents of your own here',
      advice: '"trustdeck init" writes the file. The examples work without it.',
    };
    return { entries, checks: checks.length > 0 ? checks : [check('agents', AGENTS_FILE, async () => none)] };
  } catch (error) {
    return { entries: [], checks: [check('agents', AGENTS_FILE, () => Promise.reject(error))] };
  }
}
