import { overviewLines } from '../../src/analysis/overview-lines.ts';
import { overviewOf } from '../../src/analysis/overview.ts';
import { sealState } from '../../src/analysis/seal/state.ts';
import { textTable } from '../../src/base/text-table.ts';
import type { Session } from '../../src/session/session.ts';
import type { Line } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';

/** What `show` prints, then the seal's state and the settings. */
export function aboutLines(session: Session): (width: number) => Line[] {
  const { settings, source } = session.state.header;
  const facts = Object.entries({ ...settings, source: source?.name, digest: source?.digest })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [`  ${name}`, typeof value === 'string' ? value : JSON.stringify(value)]);
  const text = [
    ...overviewLines(overviewOf(session), session.state),
    sealState(session.dir).text,
    '',
    'Settings',
    ...textTable(facts),
  ];
  return (width) => text.flatMap((line) => (line.length > width ? wrapped(line, width) : [[line]]));
}
