// What the bundle changes in other people's packages. A change that no longer fits its file fails the build.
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
  // Yoga's WebAssembly is inline. Reading it through fetch would load Node's whole HTTP client before the first frame.
  [/yoga-wasm-base64-esm\.js$/, 'w||"function"!=typeof fetch?Promise', 'true?Promise'],
];

// Conf needs these only for schemas and migrations, and we use neither.
const CONF_EXTRAS = /^(ajv|ajv-formats|semver)(\/|$)/;

export const packageFixes = {
  name: 'package-fixes',
  setup(bundler) {
    for (const [filter, before, after, preamble = ''] of REPLACEMENTS) {
      bundler.onLoad({ filter }, ({ path }) => {
        const source = readFileSync(path, 'utf8');
        if (!source.includes(before)) throw new Error(`${path} no longer holds "${before}".`);
        return { contents: preamble + source.replace(before, after) };
      });
    }
    bundler.onLoad({ filter: INK_TABLE }, ({ path }) => ({ contents: inkTableAsModule(readFileSync(path, 'utf8')) }));
    bundler.onResolve({ filter: /^(react-devtools-core|ws)$/ }, ({ path }) => ({ path, namespace: 'left-out' }));
    bundler.onResolve({ filter: CONF_EXTRAS }, ({ path, importer }) =>
      /node_modules[\\/]conf[\\/]/.test(importer) ? { path, namespace: 'left-out' } : undefined,
    );
    bundler.onLoad({ filter: /.*/, namespace: 'left-out' }, () => ({
      contents: 'export default {}; export let Ajv2020;',
    }));
  },
};
