// What the bundle changes in Ink and its packages. A change that no longer fits its file fails the build.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { INK_TABLE, inkTableAsModule } from './ink-table-fix.js';

const importOf = (names, path) => `import { ${names} } from ${JSON.stringify(resolve(path))};`;
const quickWidths = [
  "import stringWidth from 'string-width';",
  importOf('widthOf as stringWidth', 'src/base/text-width.ts'),
];

const REPLACEMENTS = [
  [
    /ink[\\/]build[\\/]renderer\.js$/,
    '= output.get();',
    '= frameOf(output);',
    importOf('frameOf', 'screens/kit/row-output.ts'),
  ],
  // Without the terminal's width, a changed line is written whole instead of being searched for its first change.
  [/ink[\\/]build[\\/]log-update\.js$/, 'nextLine, stream.columns)', 'nextLine)'],
  [/widest-line[\\/]index\.js$/, ...quickWidths],
];

export const inkFixes = {
  name: 'ink-fixes',
  setup(bundler) {
    for (const [filter, before, after, preamble = ''] of REPLACEMENTS) {
      bundler.onLoad({ filter }, ({ path }) => {
        const source = readFileSync(path, 'utf8');
        if (!source.includes(before)) throw new Error(`${path} no longer holds "${before}".`);
        return { contents: preamble + source.replace(before, after) };
      });
    }
    bundler.onLoad({ filter: INK_TABLE }, ({ path }) => ({ contents: inkTableAsModule(readFileSync(path, 'utf8')) }));
    bundler.onResolve({ filter: /^(react-devtools-core|ws)$/ }, ({ path }) => ({ path, namespace: 'devtools' }));
    bundler.onLoad({ filter: /.*/, namespace: 'devtools' }, () => ({ contents: 'export default {};' }));
  },
};
