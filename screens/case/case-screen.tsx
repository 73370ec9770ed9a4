import { type ReactElement, useState } from 'react';
import { agentTitle } from '../../src/agents/profile.ts';
import { activeRunOf } from '../../src/run/run.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { useBodySize } from '../kit/context.ts';
import { useScroll } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { span } from '../kit/line.ts';
import { useLive } from '../kit/live.ts';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { caseTitle, evidenceLines } from './case-lines.ts';
import { WHOLE_CASE_KEYS } from './keys.ts';
import { useCaseKeys } from './use-case-keys.tsx';
import { useCase } from './use-case.ts';
import { verdictLines } from './verdict-lines.ts';

export interface CaseScreenProps {
  session: Session;
  row: Row;
  metric?: string;
  /** The list that it was opened from, to step through. */
  among?: readonly Row[];
  onStep?: (row: Row) => void;
}

/** One case, whole: the conversation, the steps, what was expected, and each verdict with its reason. */
export function CaseScreen({ session, row: first, metric, among = [], onStep }: CaseScreenProps): ReactElement {
  const run = activeRunOf(session.dir);
  useLive(session);
  useLive(run);
  const [row, setRow] = useState(first);
  const view = useCase(session, row, metric);
  const [main, side] = split(useBodySize(), 0.6);
  const lines = view ? evidenceLines(view, interior(main).width, run?.inFlight.get(row)) : [];
  const scroll = useScroll(lines.length, interior(main).height, row);
  const at = among.indexOf(row);
  const stepTo = (next: Row | undefined): (() => void) | undefined =>
    next &&
    (() => {
      setRow(next);
      onStep?.(next);
    });
  const keys = [
    useCaseKeys(view),
    bind(WHOLE_CASE_KEYS, { next: stepTo(among[at + 1]), previous: stepTo(among[at - 1]) }),
    scroll.keys,
  ];
  const { header, judge } = session.state;
  const verdicts = view ? verdictLines(view, interior(side).width, interior(side).height) : [];
  return (
    <Screen
      title={agentTitle(header.agent)}
      status={at < 0 ? [] : [span(`${at + 1} of ${among.length}`, 'dim')]}
      keys={keys}
    >
      <Panes>
        <Pane size={main} title={view ? caseTitle(view) : ''} lines={lines} top={scroll.top} focused />
        <Pane
          size={side}
          title={[span('Verdicts', 'strong'), judge && span(` · judge ${judge.model}`, 'dim')]}
          lines={verdicts.length > 0 ? verdicts : [[span('There is no verdict on this case.', 'dim')]]}
        />
      </Panes>
    </Screen>
  );
}
