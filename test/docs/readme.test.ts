import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

const README = readFileSync('README.md', 'utf8');
const FAILING = ['pipeline covert', 'compare v1 v2'];

test('the README’s commands run, and give the figures that it states', { timeout: 600_000 }, async () => {
  const cwd = tempFolder();
  const results = {};
  for (const line of README.match(/^trustdeck .*/gm)) {
    const args = parse(line)
      .slice(1)
      .filter((word) => typeof word === 'string');
    const { code, stdout, stderr } = await trustdeck(args, { cwd });
    expect(code, `${line}\n${stderr}`).toBe(FAILING.includes(args.join(' ')) ? 3 : 0);
    results[args[0]] = [...(results[args[0]] ?? []), stdout];
  }
  const prose = README.replaceAll('\n', ' ');
  const [v1, v2] = results.eval.map((output) => /resolution_accuracy +(\d+%)/.exec(output)[1]);
  expect(prose).toContain(`resolution goes from ${v1} to ${v2}`);
  expect(prose).toContain(
    `refund resolution has fallen ${/resolution_accuracy in refund fell (from \S+ to \d+%)/.exec(results.compare[0])[1]}`,
  );
  expect(prose).toContain(
    `the dropped clause ${/Confirmed: .*\n +The prompt dropped (".*")/.exec(results.explain[0])[1]}`,
  );
  expect(results.ticket[0]).toMatch(/non_refundable.*Cause\n +generation, at/s);
});

test('without a terminal, the bare command prints the demo', { timeout: 600_000 }, async () => {
  const { code, stdout } = await trustdeck([], {
    env: { ANTHROPIC_API_KEY: 'never-used', ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' },
  });
  expect(code).toBe(0);
  expect(stdout.match(/^ {3}[✔✘?] \w+/gm).map((line) => line.trim())).toEqual([
    '✔ pass',
    '✘ fail',
    '✔ pass',
    '✘ fail',
    '✔ pass',
    '✔ pass',
    '✘ Regression',
    '✔ confirmed',
  ]);
});

test('each link in the docs leads somewhere', () => {
  const pages = [
    'README.md',
    'CHANGELOG.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page) =>
    readFileSync(page, 'utf8')
      .match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
