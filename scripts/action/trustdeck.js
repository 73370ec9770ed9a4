import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../dist/trustdeck.js', import.meta.url));

/** Runs a command and gives its JSON. A flag with no value is left out; an exit code outside `endings` throws. */
export function trustdeck(command, operands, flags = {}, endings = [0]) {
  const options = Object.entries(flags).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? `--${name}=${value}` : [])),
  );
  const { status, stdout } = spawnSync(process.execPath, [BIN, command, '--json', ...options, '--', ...operands], {
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (!endings.includes(status)) throw new Error(`"trustdeck ${command}" could not finish. The step's log says why.`);
  return JSON.parse(stdout);
}
