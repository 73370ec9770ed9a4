import { type ReactElement, useMemo, useReducer, useState } from 'react';
import { agentTitle } from '../../src/agents/profile.ts';
import { sealState } from '../../src/analysis/seal/state.ts';
import { count } from '../../src/base/wording.ts';
import { openSession } from '../../src/run/open-session.ts';
import type { Session } from '../../src/session/session.ts';
import type { Summary } from '../../src/session/summary.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursorAt } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { useSavedKeys } from '../session/use-saved-keys.tsx';
import { BROWSER_KEYS } from './keys.ts';
import { sessionLine } from './session-line.ts';
import { runsBefore, summaryLines } from './summary-lines.ts';
import { useListing } from './use-listing.ts';

function matching(summaries: readonly Summary[], query: string): readonly Summary[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  return summaries.filter(({ session, label, agent, kind, verdict }) => {
    const text = `${session} ${label ?? ''} ${agentTitle(agent)} ${kind} ${verdict}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** The saved sessions. Given a `candidate`, it is there to choose that session's baseline. */
export function BrowserScreen({ candidate }: { candidate?: Session }): ReactElement {
  const workbench = useWorkbench();
  const listing = useListing();
  const [listSize, detailSize] = split(useBodySize(), 0.52);
  const [query, setQuery] = useState('');
  const [marks, setMarks] = useState<readonly string[]>([]);
  const [seals, sealed] = useReducer((times: number) => times + 1, 0);
  const all = listing?.summaries ?? [];
  const shown = useMemo(
    () => matching(listing?.summaries.filter(({ path }) => path !== candidate?.dir) ?? [], query),
    [listing, candidate, query],
  );
  const own = all.find(({ path }) => path === candidate?.dir);
  const [chosen, choose] = useState<string>();
  const wanted = chosen ?? (own && runsBefore(own, all)[0]?.path);
  const index = Math.max(
    0,
    shown.findIndex(({ path }) => path === wanted),
  );
  const cursor = useCursorAt(index, shown.length, interior(listSize).height, (to) => choose(shown[to]?.path));
  const summary = shown[index];
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- `seals` counts the changes on disk
  const seal = useMemo(() => summary && sealState(summary.path), [summary, seals]);

  const open = (load: () => Promise<ReactElement>, place: 'open' | 'replace' = 'open'): Promise<void> =>
    workbench.busy('Opening', async () => workbench[place](await load()));
  async function comparing(baseline: string, later: Session): Promise<ReactElement> {
    const { CompareScreen } = await import('../compare/compare-screen.tsx');
    return <CompareScreen baseline={openSession(baseline)} candidate={later} />;
  }
  function compare(current: Summary): unknown {
    const other = marks.findLast((path) => path !== current.path) ?? runsBefore(current, all)[0]?.path;
    if (!other)
      return workbench.notify('This is its first run. Mark another session with space, and press c here.', 'warn');
    const [earlier = other, later = other] = [other, current.path].sort();
    return open(() => comparing(earlier, openSession(later)));
  }
  const viewing = async ({ path }: Summary): Promise<ReactElement> => {
    const { SessionScreen } = await import('../session/session-screen.tsx');
    return <SessionScreen session={openSession(path)} />;
  };
  const calibrating = async ({ path }: Summary): Promise<ReactElement> => {
    const { CalibrationScreen } = await import('../calibration/calibration-screen.tsx');
    return <CalibrationScreen sessions={[...new Set([path, ...marks])].map(openSession)} />;
  };

  const browsed = candidate ? undefined : summary;
  const keys = bind(
    BROWSER_KEYS,
    {
      open:
        summary &&
        (() => (candidate ? open(() => comparing(summary.path, candidate), 'replace') : open(() => viewing(summary)))),
      mark:
        browsed &&
        (() =>
          setMarks(
            marks.includes(browsed.path) ? marks.filter((path) => path !== browsed.path) : [...marks, browsed.path],
          )),
      compare: browsed && (() => compare(browsed)),
      calibrate: browsed && (() => open(() => calibrating(browsed))),
      filter: async () => setQuery((await workbench.ask({ label: '/', initial: query, onChange: setQuery })) ?? query),
      clear: query !== '' && (() => setQuery('')),
    },
    { open: candidate && 'compare' },
  );
  const savedKeys = useSavedKeys(browsed && { dir: browsed.path, open: () => openSession(browsed.path) }, sealed);
  const [fault] = listing?.faults ?? [];
  const none = candidate
    ? 'There is no other session to compare with.'
    : 'There is no session yet. Try "trustdeck demo".';
  return (
    <Screen
      title={candidate ? 'choose a baseline' : 'sessions'}
      status={
        fault
          ? [span(`${count(listing?.faults.length ?? 0, 'session')} cannot be read; see "sessions --json"`, 'warn')]
          : []
      }
      keys={[keys, savedKeys, cursor.keys]}
    >
      <Panes>
        <List
          size={listSize}
          title={[span('Sessions', 'strong'), query !== '' && span(`  /${query}`, 'accent')]}
          items={shown}
          cursor={cursor}
          lineOf={(item, width) => [
            span(marks.includes(item.path) ? '● ' : '', 'accent'),
            ...sessionLine(item, width - (marks.includes(item.path) ? 2 : 0)),
          ]}
          empty={listing ? (query === '' ? none : 'No session matches.') : 'Reading…'}
        />
        <Pane
          size={detailSize}
          title={summary?.session ?? ''}
          lines={summary && seal ? summaryLines(summary, all, seal, interior(detailSize).width) : []}
          note=""
        />
      </Panes>
    </Screen>
  );
}
