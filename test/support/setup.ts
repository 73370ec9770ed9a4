import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// Tests never see the developer's keys, preferences or caches.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|GEMINI|OPENAI|MLFLOW|AGENTTRUST|OTEL)_|^AGENT_URL$/.test(name)) delete process.env[name];
}
const home = mkdtempSync(join(tmpdir(), 'trustdeck-test-'));
process.env.TRUSTDECK_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));

// Every property test draws the same inputs on each run. TEST_SEED draws others.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });
