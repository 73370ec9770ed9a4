import { render } from 'ink';
import type { ReactElement } from 'react';
import { App } from './kit/app.tsx';

/** Shows a screen on the alternate screen, until the operator leaves or `signal` aborts. */
export async function openWorkbench(screen: ReactElement, workDir: string, signal: AbortSignal): Promise<void> {
  // A key typed ahead is echoed, and would push the first line out of place.
  process.stdout.write('\r');
  const app = render(<App workDir={workDir}>{screen}</App>, {
    alternateScreen: true,
    incrementalRendering: true,
    exitOnCtrlC: false,
    // Ink would take a CI variable to mean that nobody is watching.
    interactive: true,
    maxFps: 60,
  });
  signal.addEventListener('abort', () => app.unmount());
  await app.waitUntilExit();
}
