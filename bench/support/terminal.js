import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { quote } from 'shell-quote';

const TICKS_A_SECOND = 100;
const PATIENCE_MS = 180_000;

/** Runs a command in a pseudo-terminal, through util-linux's `script`. Times are in milliseconds. */
export function inTerminal(argv, place, size = [160, 48]) {
  const command = `stty cols ${size[0]} rows ${size[1]}; echo $$ > .pid; exec ${quote(argv)}`;
  const startedAt = performance.now();
  const terminal = spawn('script', ['-qfc', command, '/dev/null'], place);
  const exited = once(terminal, 'exit');
  let unread = '';
  terminal.stdout.setEncoding('utf8').on('data', (text) => (unread += text));

  /** Waits for text that has not been seen before, and gives the time since `since`. */
  async function sees(wanted, since = startedAt) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!stripVTControlCharacters(unread).includes(wanted)) {
      if (terminal.exitCode !== null) throw new Error(`It ended before "${wanted}":\n${unread}`);
      unread = unread.slice(-2000);
      await Promise.race([once(terminal.stdout, 'data', { signal }), exited]);
    }
    unread = '';
    return performance.now() - since;
  }
  function press(key, wanted = '') {
    unread = '';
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
