// Lets `npm start` and `npm test` work on a fresh clone: installs only when a locked package is missing or stale.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const locked = readJson('package-lock.json').packages;

const isInstalled = (name) => {
  const folder = `node_modules/${name}`;
  return existsSync(`${folder}/package.json`) && readJson(`${folder}/package.json`).version === locked[folder].version;
};

if (!Object.keys(locked[''].devDependencies).every(isInstalled)) {
  console.error('Installing dependencies…');
  execSync(
    'npm ci --include=dev --global=false --dry-run=false --ignore-scripts --no-audit --no-fund --loglevel=error',
    {
      stdio: ['ignore', process.stderr, process.stderr],
    },
  );
}
