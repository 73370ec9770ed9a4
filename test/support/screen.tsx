import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { onTestFinished, vi } from 'vitest';
import { App } from '../../screens/kit/app.tsx';
import { tempFolder } from './files.ts';

const SEQUENCES = {
  enter: '\r',
  esc: '\x1b',
  space: ' ',
  tab: '\t',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  pgup: '\x1b[5~',
  pgdn: '\x1b[6~',
  'ctrl+u': '\x15',
};

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Renders a screen in the workbench. `press` takes keys' names or text to type; `sees` waits for text and gives the frame. */
export async function showScreen(screen, { columns = 80, rows = 24, workDir = tempFolder() } = {}) {
  const app = render(<App workDir={workDir}>{screen}</App>);
  onTestFinished(() => app.unmount());
  const frame = () => stripVTControlCharacters(app.lastFrame() ?? '');
  const until = (wanted, present) =>
    vi.waitFor(
      () => {
        const found = wanted instanceof RegExp ? wanted.test(frame()) : frame().includes(wanted);
        if (found !== present) throw new Error(`Expected ${present ? '' : 'not '}to see ${wanted} in:\n${frame()}`);
        return frame();
      },
      { timeout: 30_000, interval: 10 },
    );
  async function resize(width, height) {
    Object.defineProperty(app.stdout, 'columns', { value: width, configurable: true });
    Object.assign(app.stdout, { rows: height }).emit('resize');
    await pause(20);
  }
  async function press(...keys) {
    for (const key of keys) {
      app.stdin.write(SEQUENCES[key] ?? key);
      // Ink waits a moment to tell Esc from the start of a longer sequence.
      await pause(key === 'esc' ? 60 : 5);
    }
  }
  await pause(5);
  await resize(columns, rows);
  return {
    frame,
    rawFrame: app.lastFrame,
    press,
    resize,
    sees: (wanted) => until(wanted, true),
    lacks: (unwanted) => until(unwanted, false),
  };
}
