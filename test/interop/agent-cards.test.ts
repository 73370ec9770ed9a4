import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCard } from '../../src/agents/read-card.ts';
import { PUBLIC_DATA } from './support/tools.ts';

test.skipIf(!PUBLIC_DATA)('each public card is read whole, with a warning where it has a known fault', async () => {
  const folder = join(PUBLIC_DATA, 'agent-cards');
  const index = readFileSync(join(folder, 'index.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(index.length).toBeGreaterThan(0);
  for (const { file, skills, quirks } of index) {
    const { card, warnings } = await readCard(join(folder, file));
    if (skills) expect.soft(card.skills, file).toHaveLength(skills);
    if (quirks.length > 0) expect.soft(warnings, file).not.toEqual([]);
  }
});
