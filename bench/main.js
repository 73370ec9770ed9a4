// npm run bench [-- suite…]. It needs Linux, with GNU time and util-linux's `script`.
import { availableParallelism, cpus, loadavg } from 'node:os';

const SUITES = ['runs', 'commands', 'screens', 'traces', 'labelling', 'evidence', 'promptfoo'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES;

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const suite of chosen) {
  if (!SUITES.includes(suite)) throw new Error(`There is no suite "${suite}". Choose from ${SUITES.join(', ')}.`);
  console.log(`\n${suite} (load ${loadavg()[0].toFixed(1)})`);
  await (await import(`./${suite}.js`)).default();
}
