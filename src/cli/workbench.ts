import type { ReactElement } from 'react';
import type { CommonOptions } from './command.ts';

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
  await openWorkbench(await load(React.createElement), options.workDir);
}
