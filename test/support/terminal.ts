import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import { onTestFinished, vi } from 'vitest';
import { BIN } from './cli.ts';
import { tempFolder } from './files.ts';

export const HAS_TMUX = spawnSync('tmux', ['-V']).status === 0;

/** Runs the built command in a real terminal. When it ends, the shell prints `exit <code>`. */
export function inTerminal(args, { cwd = tempFolder(), columns = 80, rows = 24, env = {} } = {}) {
  const socket = join(tempFolder(), 'tmux');
  const tmux = (...words) =>
    execFileSync('tmux', ['-u', '-S', socket, ...words], { encoding: 'utf8', env: { ...process.env, ...env } });
  const command = `${quote([process.execPath, BIN, ...args])}; echo "exit $?"; exec cat`;
  tmux('-f', '/dev/null', 'new-session', '-d', '-x', String(columns), '-y', String(rows), '-c', cwd, command);
  const close = () => spawnSync('tmux', ['-S', socket, 'kill-server']);
  onTestFinished(close);
  const frame = (...flags) => tmux('capture-pane', '-p', ...flags);
  const sees = (wanted) =>
    vi.waitFor(
      () => {
        const shown = frame();
        if (wanted instanceof RegExp ? wanted.test(shown) : shown.includes(wanted)) return shown;
        throw new Error(`Expected to see ${wanted} in:\n${shown}`);
      },
      { timeout: 90_000, interval: 50 },
    );
  return { tmux, frame, sees, close, press: (...keys) => tmux('send-keys', ...keys) };
}
