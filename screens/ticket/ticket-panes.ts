import type { Size } from '../kit/context.ts';
import { type Line, joined, span } from '../kit/line.ts';
import { interior } from '../kit/pane.tsx';
import { wrapped } from '../kit/wrap.ts';
import { blockHeights, outcomeOf, sectionsOf, stacked } from './ticket-lines.ts';
import type { TicketView } from './ticket-view.ts';

const TWO_PANE_WIDTH = 120;
const INTRODUCTION = `Write what a customer would, such as: I lost my card, what do I do?
The reply, the steps behind it and the checks appear here.`;

export interface TicketPanes {
  panes: { size: Size; title: Line | string; lines: Line[] }[];
  /** The line to scroll to, so that the last exchange is in view. */
  start: number;
}

function titleOf(name: string, view: TicketView): Line {
  const outcome = outcomeOf(view);
  return joined([[span(name, 'strong')], outcome.length > 0 && outcome]);
}

/** A pane for each version. One version on a wide terminal has its steps and checks beside its conversation. */
export function panesOf(views: readonly TicketView[], size: Size): TicketPanes {
  const [first] = views;
  if (!first) {
    const lines = wrapped(INTRODUCTION, interior(size).width, { tone: 'dim' });
    return { panes: [{ size, title: 'Ticket', lines }], start: 0 };
  }
  const isSpread = views.length === 1 && size.width >= TWO_PANE_WIDTH;
  const left = isSpread || views.length > 1 ? { ...size, width: Math.floor(size.width / 2) } : size;
  const right = { ...size, width: size.width - left.width };
  const { width } = interior(left);
  const sides = views.map((view) => sectionsOf(view, width, isSpread ? 'whole' : views.length > 1 ? 'cut' : 'brief'));
  const lastAsked = first.turns.findLastIndex(({ role }) => role === 'user');
  const start = blockHeights(sides, 'conversation')
    .slice(0, lastAsked)
    .reduce((sum, lines) => sum + lines, 0);
  if (isSpread) {
    const [said = []] = stacked(sides, ['conversation', 'expected'], width);
    const [done = []] = stacked(sides, ['steps', 'checks'], width);
    const panes = [
      { size: left, title: first.title, lines: said },
      { size: right, title: titleOf('Steps', first), lines: done },
    ];
    return { panes, start };
  }
  const columns = stacked(sides, ['conversation', 'steps', 'checks', 'expected'], width);
  const panes = views.map((view, at) => ({
    size: at === 0 ? left : right,
    title: titleOf(view.title, view),
    lines: columns[at] ?? [],
  }));
  return { panes, start };
}
