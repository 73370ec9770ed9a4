import { hash } from 'node:crypto';
import { VERDICT_TITLES } from '../../analysis/compare/wording.ts';
import { diagnose } from '../../session/diagnostics.ts';
import { figuresBySlice } from '../../session/slices.ts';
import type { Against } from '../comparison-blocks.ts';
import { list } from '../document.ts';
import { DEFAULT_MAX_CASES, type ReportChoices } from '../formats.ts';
import { type Content, Markup, markup } from '../markup.ts';
import { givesEconomics, roiBlocks } from '../roi.ts';
import { OUTCOME_TITLES, errorBlocks, failedCount, largestFirst, scoredMetrics } from '../session-blocks.ts';
import { type Subject, provenanceBlocks, simulationBlocks } from '../subject.ts';
import { blocksHtml } from './blocks.ts';
import chartStyles from './charts.css?raw';
import explorerStyles from './explorer.css?raw';
import { explorer } from './explorer.ts';
import script from './filter.js?raw';
import { rateMap } from './heat-maps.ts';
import pageStyles from './page.css?raw';
import { calibrationPanel, comparisonPanel, dimensionsPanel, failuresPanel, trustPanel } from './panels.ts';

const MOST_REASONS = 8;
const BADGES = {
  pass: ['good', '✔'],
  'no-regression-found': ['good', '✔'],
  fail: ['bad', '✘'],
  regression: ['bad', '▼'],
  inconclusive: ['warn', '?'],
} as const;
const SEAL_TITLES: Record<Subject['seal'], string> = {
  unsealed: 'not sealed',
  sealed: 'sealed',
  outgrown: 'partly sealed',
  unchecked: 'not checked',
  broken: '✘ broken',
};

// The page can fetch nothing, and runs no script but its own.
const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; script-src 'sha256-${hash('sha256', script, 'base64')}'`;

const anchorOf = (title: string): string => title.toLowerCase().replaceAll(' ', '-');
const opening = (title: string): Markup => markup`<section id="${anchorOf(title)}"><h2>${title}</h2>`;

function verdictCard(verdict: keyof typeof BADGES, title: string, about: string, reasons: readonly string[]): Markup {
  const [tone, glyph] = BADGES[verdict];
  const more = reasons.length > MOST_REASONS ? [`And ${reasons.length - MOST_REASONS} more.`] : [];
  return markup`<div class="verdict ${tone}"><small>${about}</small><strong>${glyph} ${title}</strong>${blocksHtml([list([...reasons.slice(0, MOST_REASONS), ...more])])}</div>`;
}

function headline(subject: Subject, against: Against | undefined, failed: number): Markup {
  const { summary, provenance, standing, seal, name } = subject;
  const { scored, unscored, errors, pending } = summary.counts;
  const tiles: [name: string, value: string | number][] = [
    ['scored', scored],
    ['failed', failed],
    ['unscored', unscored],
    ['errors', errors],
    ...(pending > 0 ? [['not run', pending] satisfies [string, number]] : []),
    ['judge', provenance.judge],
    ['calibration', standing.brief],
    ['seal', SEAL_TITLES[seal]],
  ];
  const comparison = against?.comparison;
  return markup`<header><p class="eyebrow">${name} · ${summary.createdAt.slice(0, 10)}</p><h1>${provenance.agent}</h1>
${blocksHtml(simulationBlocks(subject, against?.baseline))}
<div class="cards">${[
    comparison &&
      verdictCard(
        comparison.verdict,
        VERDICT_TITLES[comparison.verdict],
        `Against ${comparison.baseline.name}`,
        comparison.reasons,
      ),
    verdictCard(
      summary.verdict,
      OUTCOME_TITLES[summary.verdict],
      comparison ? 'On its own' : 'Verdict',
      summary.reasons,
    ),
  ]}</div>
<dl class="tiles">${tiles.map(([title, value]) => markup`<div><dt>${title}</dt><dd>${value.toLocaleString('en-US')}</dd></div>`)}</dl></header>`;
}

function* page(top: Markup, cases: Iterable<Markup>): Generator<string> {
  yield top.source;
  for (const { source } of cases) yield source;
  yield `</section></main><script>${script}</script></body></html>\n`;
}

/** One file that needs no network. It follows the reader's light or dark setting. */
export function dashboard(subject: Subject, against: Against | undefined, choices: ReportChoices): Iterable<string> {
  const { session, summary, provenance } = subject;
  const diagnostics = diagnose(session);
  const slices = largestFirst(figuresBySlice(session.state));
  const metrics = scoredMetrics(summary);
  const errors = errorBlocks(session);
  const notes = summary.notes.length > 0 ? [list(summary.notes)] : [];
  const panels: [title: string, content: Content][] = [
    ['Trust', trustPanel(summary)],
    ['Dimensions', dimensionsPanel(subject, diagnostics, against?.baseline)],
    ['Comparison', against && comparisonPanel(against, slices)],
    ['Heat map', summary.kind !== 'scope' && slices.length > 1 && metrics.length > 0 && rateMap(slices, metrics)],
    ['Failures', failuresPanel(diagnostics)],
    ['Errors', errors.length > 0 && blocksHtml(errors)],
    ['Calibration', calibrationPanel(subject)],
    ['ROI', givesEconomics(choices) && blocksHtml(roiBlocks(subject, choices, against, 3))],
    ['Evidence', blocksHtml([...provenanceBlocks(subject, against?.baseline), ...notes])],
  ];
  const shown = panels.filter(([, content]) => content);
  const links = [...shown.map(([title]) => title), 'Cases'].map(
    (title) => markup`<a href="#${anchorOf(title)}">${title}</a>`,
  );
  const top = markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}"><link rel="icon" href="data:,">
<title>${provenance.agent} · Trustdeck</title><style>${new Markup(pageStyles + chartStyles + explorerStyles)}</style></head>
<body><nav><div><b>Trustdeck</b>${links}<button id="theme" aria-label="Switch between light and dark" hidden>◐</button></div></nav>
<main>${headline(subject, against, failedCount(diagnostics))}
${shown.map(([title, content]) => markup`${opening(title)}${content}</section>\n`)}${opening('Cases')}`;
  return page(top, explorer(subject, { slices, diagnostics, against }, choices.maxCases ?? DEFAULT_MAX_CASES));
}
