// These two pages are made from the product. `npm run docs` rewrites them.
import { expect, test } from 'vitest';
import { GLOBAL_KEYS, GRID_KEYS, MOVE_KEYS, keyLabel } from '../../screens/kit/keys.ts';
import { COMMANDS } from '../../src/cli/command-table.ts';
import { trustdeck } from '../support/cli.ts';

const COMMON_OPTION = /^ {2}(--json|--work-dir|--verbose|-h, --help) .*\n( {6,}.*\n)*/gm;

function keySection({ title, entries }) {
  const rows = Object.values(entries).map(
    ({ keys, help }) => `| ${keys.map((key) => `\`${keyLabel(key)}\``).join(' ')} | ${help.replaceAll('<', '\\<')} |`,
  );
  return [`## ${title}`, '', '| Key | Does |', '| --- | --- |', ...rows, ''].join('\n');
}

test('the page of keys lists every table', async () => {
  const modules = Object.values(import.meta.glob('../../screens/*/keys.ts', { eager: true }));
  const tables = modules.flatMap(Object.values).filter((value) => value?.entries && value.title);
  const sections = [...new Set([GLOBAL_KEYS, MOVE_KEYS, GRID_KEYS, ...tables])].map(keySection);
  const page = ['# Keys\n', '`?` lists the keys of the screen that you are on.\n', ...sections].join('\n');
  await expect(page).toMatchFileSnapshot('../../docs/keys.md');
});

test('each command has help with an example, which the page of commands holds', async () => {
  const sections = [];
  for (const name of Object.keys(COMMANDS).flatMap((one) =>
    one === 'labels' ? ['labels import', 'labels export'] : one,
  )) {
    const { stdout, code } = await trustdeck([...name.split(' '), '--help']);
    expect({ name, code, stdout }).toMatchObject({ code: 0, stdout: expect.stringContaining(`\n  trustdeck ${name}`) });
    sections.push(
      `## ${name}\n\n\`\`\`\n${stdout.replace(COMMON_OPTION, '').replace('Options:\n\n', '').trim()}\n\`\`\`\n`,
    );
  }
  const page = [
    '# Commands and options\n',
    'Each also takes [`--json`, `--work-dir` and `--verbose`](cli.md).\n',
    ...sections,
  ].join('\n');
  await expect(page).toMatchFileSnapshot('../../docs/commands.md');
});
