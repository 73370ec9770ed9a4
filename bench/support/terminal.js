import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { quote } from 'shell-quote';

const TICKS_A_SECOND = 100;
const PATIENCE_MS = 60_000;

/** Runs a command in a pseudo-terminal, through util-linux's `script`. Times are in milliseconds. */
export function inTerminal(argv, place, size = [160, 48]) {
  const command = `stty cols ${size[0]} rows ${size[1]}; echo $$ > .pid; exec ${quote(argv)}`;
  const startedAt = performance.now();
  const terminal = spawn('script', ['-qfc', command, '/dev/null'], place);
  const ended = new AbortController();
  const exited = once(terminal, 'exit').then(() => ended.abort());
  const emulator = new xterm.Terminal({ cols: size[0], rows: size[1], allowProposedApi: true });
  const changes = new EventEmitter();
  terminal.stdout.on('data', (bytes) => {
    const arrivedAt = performance.now();
    emulator.write(bytes, () => changes.emit('drawn', arrivedAt));
  });
  const shown = () =>
    Array.from({ length: size[1] }, (_, row) => emulator.buffer.active.getLine(row).translateToString()).join('\n');

  /** Waits for text, and gives the time from `since` until the output that showed it arrived. */
  async function sees(wanted, since = startedAt) {
    const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ended.signal]);
    let drawnAt = performance.now();
    while (!shown().includes(wanted)) {
      [drawnAt] = await once(changes, 'drawn', { signal }).catch(() => {
        throw new Error(`"${wanted}" never showed in:\n${shown()}`);
      });
    }
    return drawnAt - since;
  }
  function press(key, wanted = '') {
    const pressedAt = performance.now();
    terminal.stdin.write(key);
    return sees(wanted, pressedAt);
  }
  function cpuSeconds() {
    const fields = readFileSync(`/proc/${readFileSync(join(place.cwd, '.pid'), 'utf8').trim()}/stat`, 'utf8').split(
      ' ',
    );
    return (Number(fields[13]) + Number(fields[14])) / TICKS_A_SECOND;
  }
  return {
    emulator,
    sees,
    press,
    /** The time from each of `count` presses of a key to its effect, which `effectOf` names. */
    async keyTimes(key, count, effectOf) {
      const times = [];
      for (let at = 0; at < count; at++)
        times.push(await sleep(60 + ((at * 37) % 90)).then(() => press(key, effectOf(at))));
      return times;
    },
    /** The share of a core that it uses over ten seconds. */
    async load() {
      const before = cpuSeconds();
      await sleep(10_000);
      return (cpuSeconds() - before) / 10;
    },
    quit: () => press('q').then(() => exited),
  };
}
