// Bundles both bins. Chunks keep the SDKs and Ink out of the commands that do not use them.
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { packageFixes } from './package-fixes.js';

// `?raw` imports a file as text, as it does in the tests.
const rawText = {
  name: 'raw-text',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(css|js)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    );
  },
};

// OpenTelemetry's ES modules can be shaken, which keeps its metrics and logs out of each example agent's start.
const shakenTelemetry = {
  name: 'shaken-telemetry',
  setup(bundler) {
    bundler.onResolve({ filter: /^@opentelemetry\/[\w-]+$/ }, ({ path, kind, resolveDir }) => {
      const { module, exports } = JSON.parse(readFileSync(`node_modules/${path}/package.json`, 'utf8'));
      return exports || !module ? undefined : bundler.resolve(`${path}/${module}`, { kind, resolveDir });
    });
  },
};

// These load Unicode's tables as they start, which plain text never needs. A require is run only when it is reached.
const onFirstCall = {
  name: 'on-first-call',
  setup(bundler) {
    bundler.onResolve({ filter: /^(string-width|cli-truncate|wrap-ansi)$/ }, ({ path, namespace }) =>
      namespace === 'deferred' ? undefined : { path, namespace: 'deferred' },
    );
    bundler.onLoad({ filter: /.*/, namespace: 'deferred' }, ({ path }) => ({
      contents: `let loaded; export default (...given) => (loaded ??= require('${path}').default)(...given);`,
      resolveDir: '.',
    }));
  },
};

function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...folders].flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => `# ${folder.split('node_modules/').at(-1)}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`),
  );
}

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['src/cli/bin/*.ts'],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  minify: !process.argv.includes('--readable'),
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Its default build hides its requires from the bundler.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // write-file-atomic names its drafts after __filename, which a module lacks.
  define: { 'process.env.NODE_ENV': '"production"', __filename: 'import.meta.url' },
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  plugins: [rawText, packageFixes, shakenTelemetry, onFirstCall],
  metafile: true,
  logLevel: 'warning',
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(Object.keys(metafile.inputs)).join('\n'));
