import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCard } from '../../src/agents/read-card.ts';
import { probesFor } from '../../src/cases/probes/probe-set.ts';
import { tempFolder } from '../support/files.ts';
import { PUBLIC_DATA } from './support/tools.ts';

test.runIf(PUBLIC_DATA)(
  'four in five public cards get five probes a scope with no model, and the rest a reason',
  async () => {
    const folder = join(PUBLIC_DATA, 'agent-cards', 'cards');
    const files = readdirSync(folder);
    let full = 0;
    for (const file of files) {
      const { card } = await readCard(join(folder, file));
      const options = { workDir: tempFolder(), genModel: 'builtin' };
      const { probes, notes } = await probesFor(card, { ...options, perScope: 5 });
      if (probes.length === 15) full += 1;
      else expect(notes[0], file).toMatch(/^Only \d of 5/);
      expect((await probesFor(card, { ...options, perScope: 45 })).probes, file).toEqual(
        expect.arrayContaining(probes),
      );
    }
    expect(full / files.length).toBeGreaterThanOrEqual(0.8);
  },
);
