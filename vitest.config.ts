import { defineConfig } from 'vitest/config';
import { INK_TABLE, inkTableAsModule } from './scripts/ink-table-fix.js';

// Vitest's reporter groups failures with this, which Node 20 lacks.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
};

const inkTableFix = {
  name: 'ink-table-fix',
  transform: (source, id) => (INK_TABLE.test(id) ? inkTableAsModule(source) : undefined),
};
const setupFiles = ['test/support/setup.ts'];

export default defineConfig({
  test: {
    projects: [
      {
        plugins: [inkTableFix],
        test: {
          name: 'unit',
          server: { deps: { inline: ['ink-table'] } },
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: ['test/interop/**'],
          setupFiles,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'interop',
          include: ['test/interop/**/*.test.ts'],
          setupFiles,
          testTimeout: 600_000,
          hookTimeout: 1_200_000,
          fileParallelism: false,
        },
      },
    ],
  },
});
