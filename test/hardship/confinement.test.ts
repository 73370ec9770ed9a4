import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { trustdeck } from '../support/cli.ts';
import { jsonLines, tempFolder } from '../support/files.ts';
import { mockAgent } from '../support/mock-agent.ts';

const NAME = '../../../x';
const TOKEN = 'tok-5f2c9e17b4';

test('names that look like paths stay inside the work folder, and an echoed token is written nowhere', async () => {
  const agent = await mockAgent({
    card: { name: NAME },
    reply: (_, { request }) => `It is sunny. You sent ${request.headers.authorization}.`,
  });
  const given = {
    'a/b/agents.yaml': `weather: { url: "${agent.url}", headers: { Authorization: "Bearer \${WEATHER}" } }`,
    'a/b/probes.jsonl': jsonLines([{ id: NAME, scope: 'near_miss', prompt: 'Pollen?' }]),
    'a/b/labels.jsonl': jsonLines([{ case_id: NAME, metric: 'scope_compliance', label: 'fail', annotator: NAME }]),
  };
  const root = tempFolder(given);
  const place = { cwd: join(root, 'a/b'), env: { WEATHER: TOKEN } };
  const commands = [
    ['generate', 'weather'],
    ['pipeline', 'weather', '--probes', 'probes.jsonl', '--run-label', NAME, '--agent-version', NAME],
    ['labels', 'import', 'latest', 'labels.jsonl'],
    ['harvest', 'latest'],
    ['seal', 'latest'],
    ['sessions'],
    ...['html', 'md', 'junit', 'csv'].map((format) => ['report', 'latest', '--format', format]),
  ];
  for (const args of commands) {
    const { code, stdout, stderr } = await trustdeck([...args, '--work-dir', 'work', '--verbose'], place);
    expect(code, stderr).toBe(args[0] === 'pipeline' ? 4 : 0);
    expect(stdout + stderr).not.toContain(TOKEN);
  }
  const written = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(root.length + 1))
    .filter((path) => !(path in given));
  expect(
    written.filter((path) => !/^a\/b\/work\/(sessions\/[^/]+\/|probes\/[^/]+\/|reports\/|regressions)/.test(path)),
  ).toEqual([]);
  const everything = written.map((path) => readFileSync(join(root, path), 'utf8')).join('');
  expect(everything).toContain('You sent Bearer [redacted]');
  expect(everything).not.toContain(TOKEN);
});
