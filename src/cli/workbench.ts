import type { ReactElement } from 'react';
import type { CommonOptions } from './command.ts';
import { hangUp, stopActiveRuns, withInterrupts } from './interrupts.ts';

type CreateElement = (typeof import('react'))['createElement'];

/** Opens the screen that `load` imports and makes, until the operator leaves. Only now is Ink loaded. */
export async function showScreen(
  options: CommonOptions,
  load: (createElement: CreateElement) => Promise<ReactElement>,
): Promise<void> {
  // Chalk ignores NO_COLOR, and reads FORCE_COLOR as it loads.
  if (process.env.NO_COLOR) process.env.FORCE_COLOR = '0';
  // React is CommonJS, so in the bundle a dynamic import of it has only a default export.
  const [{ default: React }, { openWorkbench }] = await Promise.all([
    import('react'),
    import('../../screens/open-workbench.tsx'),
  ]);
  const screen = await load(React.createElement);
  // A terminal that has closed makes its input fail too.
  process.stdin.on('error', hangUp);
  const leaving = new AbortController();
  await withInterrupts(
    () => leaving.abort(),
    () => openWorkbench(screen, options.workDir, leaving.signal).finally(stopActiveRuns),
  );
}
