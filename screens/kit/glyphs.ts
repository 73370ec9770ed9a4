// Each colour comes with a glyph or a word, so that nothing is lost under NO_COLOR.
import type { Outcome } from '../../src/scoring/trust.ts';
import { type Span, span } from './line.ts';

export function passGlyph(passed: boolean | null | undefined): Span {
  if (passed === null || passed === undefined) return span('?', 'warn');
  return passed ? span('✔', 'good') : span('✘', 'bad');
}

export function verdictWord(verdict: Outcome): Span {
  const { text, tone } = passGlyph(verdict === 'inconclusive' ? null : verdict === 'pass');
  return span(`${text} ${verdict}`, tone);
}

/** `█████░░░` for a share from 0 to 1. */
export function bar(share: number, width: number): string {
  return '█'.repeat(Math.floor(Math.min(1, Math.max(0, share || 0)) * width)).padEnd(width, '░');
}

/** `····├──●─┤··`: a rate and its interval on a scale from 0 to 1. */
export function intervalBar(rate: number, [low, high]: readonly [number, number], width: number): string {
  const [from, at, to] = [low, rate, high].map((value) => Math.round(value * (width - 1)));
  return Array.from({ length: width }, (_, column) => {
    if (column === at) return '●';
    if (column === from) return '├';
    if (column === to) return '┤';
    return column > (from ?? 0) && column < (to ?? 0) ? '─' : '·';
  }).join('');
}

/** `▁▃▇` for values from 0 to 1. */
export function sparkline(values: readonly number[]): string {
  return values.map((value) => '▁▂▃▄▅▆▇█'[Math.round(value * 7)]).join('');
}
