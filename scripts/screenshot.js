// Draws docs/workbench.svg from the real workbench, as it stands in a terminal: npm run screenshot
import { writeFileSync } from 'node:fs';
import { inScratch, measure, trustdeck } from '../bench/support/measure.js';
import { inTerminal } from '../bench/support/terminal.js';

const [COLUMNS, ROWS] = [132, 27];
const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8.4, 17, 14];
const [BACKGROUND, FOREGROUND] = ['#14171f', '#d8dee9'];
const PALETTE = [BACKGROUND, '#f47067', '#7ad08a', '#e5c07b', '#6cb6ff', '#dcbdfb', '#56d4dd', FOREGROUND];

const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A row's cells as runs of one style. Any glyph beyond ASCII stands alone, as fonts disagree on its width. */
function runsOf(line) {
  const runs = [];
  for (let column = 0; column < COLUMNS; column++) {
    const cell = line.getCell(column);
    const text = cell.getChars() || ' ';
    const fill = cell.isInverse() ? BACKGROUND : (PALETTE[cell.getFgColor()] ?? FOREGROUND);
    const style = `fill="${fill}"${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isDim() ? ' opacity=".55"' : ''}`;
    const kind = text <= '~' ? 'ascii' : text === '─' ? 'rule' : column;
    const last = runs.at(-1);
    if (last?.style === style && last.kind === kind) last.text += text;
    else runs.push({ column, text, style, kind, inverse: cell.isInverse() });
  }
  return runs;
}

function drawn({ column, text, style, inverse }, row) {
  const shown = inverse ? text : text.trim();
  if (shown === '') return [];
  const [x, width] = [MARGIN + (column + text.indexOf(shown)) * CELL_WIDTH, shown.length * CELL_WIDTH].map((length) =>
    length.toFixed(1),
  );
  const y = MARGIN + row * CELL_HEIGHT;
  const stretch = shown.length > 1 ? ` textLength="${width}"` : '';
  const behind = inverse
    ? `<rect x="${x}" y="${y}" width="${width}" height="${CELL_HEIGHT}" fill="${FOREGROUND}"/>`
    : '';
  return `${behind}<text x="${x}" y="${y + 13}"${stretch} ${style}>${escaped(shown)}</text>`;
}

await inScratch(async (place) => {
  await measure(trustdeck('eval --agent-version v2'), place);
  const terminal = inTerminal(trustdeck('show latest --filter refund'), place, [COLUMNS, ROWS]);
  await terminal.sees('Cases');
  await terminal.press('jjjjj', 'non_refundable');
  const rows = Array.from({ length: ROWS }, (_, row) =>
    runsOf(terminal.emulator.buffer.active.getLine(row)).flatMap((run) => drawn(run, row)),
  );
  await terminal.quit();
  const [width, height] = [Math.ceil(COLUMNS * CELL_WIDTH) + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN];
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="14" xml:space="preserve">`,
    `<rect width="${width}" height="${height}" rx="8" fill="${BACKGROUND}"/>`,
    ...rows.map((row) => row.join('')),
    '</svg>\n',
  ];
  writeFileSync(new URL('../docs/workbench.svg', import.meta.url), svg.join('\n'));
});
