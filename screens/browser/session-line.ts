import { agentTitle } from '../../src/agents/profile.ts';
import { activeRunOf } from '../../src/run/run.ts';
import type { Summary } from '../../src/session/summary.ts';
import { caveats, headline, localTime } from '../../src/session/wording.ts';
import { passGlyph } from '../kit/glyphs.ts';
import { type Line, type Span, cell, span, spread } from '../kit/line.ts';

function glyphOf({ path, finished, verdict }: Summary): Span {
  if (activeRunOf(path)) return span('▸', 'accent');
  if (!finished) return span('■', 'warn');
  return passGlyph(verdict === 'inconclusive' ? null : verdict === 'pass');
}

export function sessionLine(summary: Summary, width: number): Line {
  const { createdAt, agent, label, kind } = summary;
  const left = [
    glyphOf(summary),
    span(` ${localTime(createdAt).slice(5)}  `, 'dim'),
    agentTitle({ ...agent, simulated: false }),
    label !== null && label !== agent.version && span(` ${label}`, 'accent'),
    kind === 'ticket' && span(' ticket', 'dim'),
    agent.simulated && span(' (simulation)', 'dim'),
  ];
  return spread(
    left,
    width < 64 ? [] : [cell(headline(summary)?.text ?? caveats(summary).join(', '), 24, 'right')],
    width,
  );
}
