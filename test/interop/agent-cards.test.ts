import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCard } from '../../src/agents/read-card.ts';
import { PUBLIC_DATA } from './support/tools.ts';

test.skipIf(!PUBLIC_DATA)(
  'each public card is read, with a warning where it has a known fault, or refused with its line',
  async () => {
    const folder = join(PUBLIC_DATA, 'agent-cards');
    const index = readFileSync(join(folder, 'index.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(index.length).toBeGreaterThan(0);
    for (const { file, skills, quirks } of index) {
      const { card, warnings, refusal } = await readCard(join(folder, file)).catch((error) => ({ refusal: error }));
      if (refusal) {
        expect.soft(quirks, file).toContain('not valid JSON');
        expect.soft(refusal.message).toMatch(/line \d+: this is not valid JSON/);
        continue;
      }
      if (skills) expect.soft(card.skills, file).toHaveLength(skills);
      if (quirks.length > 0) expect.soft(warnings, file).not.toEqual([]);
    }
  },
);
