import { join } from 'node:path';
import { type ReactElement, useEffect, useState } from 'react';
import type { ConformanceRequest, Plan } from '../../src/evidence/conformance/plan.ts';
import { DEFAULT_REPORT, describeSubject } from '../../src/evidence/conformance/report.ts';
import { readEvidenceFile } from '../../src/evidence/evidence-file.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor, useScroll } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { joined, span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { useLive } from '../kit/live.ts';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { detailLines, headerLines, itemLine, itemsOf, matches, statusLine, whyEmpty } from './conformance-lines.ts';
import { CorpusScreen } from './corpus-screen.tsx';
import { CONFORMANCE_KEYS } from './keys.ts';
import { LiveRun } from './live-run.ts';

export interface ConformanceProps {
  request?: ConformanceRequest;
  /** The request's plan, where the caller has made it already. */
  plan?: Plan;
  reportPath?: string;
  /** Told of each run as it starts. */
  onRun?: (run: LiveRun) => void;
}

/** Runs a corpus against a verifier, and shows expected against observed as each vector ends. */
export function ConformanceScreen(props: ConformanceProps): ReactElement {
  const { request = {}, plan, reportPath = DEFAULT_REPORT, onRun } = props;
  const workbench = useWorkbench();
  const [run, setRun] = useState(() => new LiveRun(request, plan));
  useLive(run);
  useEffect(() => {
    const left = new AbortController();
    onRun?.(run);
    void run.carryOut(reportPath, left.signal);
    return () => left.abort();
  }, [run, reportPath, onRun]);

  const [query, setQuery] = useState('');
  const [onlyFailures, setOnlyFailures] = useState(false);
  const [inDetail, setInDetail] = useState(false);
  const header = headerLines(run, reportPath);
  const body = useBodySize(header.length);
  const [listSize, detailSize] = split(body, 0.6);
  const all = run.error ? [] : itemsOf(run);
  const items = all.filter((item) => (!onlyFailures || item.row?.status === 'FAIL') && matches(item, query));
  const cursor = useCursor(items.length, interior(listSize).height);
  const selected = items[cursor.index];
  const details = selected ? detailLines(selected, interior(detailSize).width) : [];
  const scroll = useScroll(details.length, interior(detailSize).height, selected?.vector);
  const folder = selected?.vector.kind === 'scenario' ? undefined : run.plan?.manifest?.folder;
  const file = selected && folder && join(folder, selected.vector.file);

  const { corpus, vectors, verifier, runtime, release, timeout } = run.request;
  function start(next: ConformanceRequest): void {
    setRun(new LiveRun({ release, timeout, ...next }));
    cursor.moveTo(0);
  }
  const keys = bind(
    CONFORMANCE_KEYS,
    {
      failures: () => setOnlyFailures(!onlyFailures),
      async verifier() {
        const typed = await workbench.ask({ label: "The verifier's command:", initial: verifier });
        if (typed !== undefined)
          start({ ...(runtime ? {} : { corpus, vectors }), verifier: typed.trim() || undefined });
      },
      corpus: () => workbench.open(<CorpusScreen onChoose={(choice) => start({ ...choice, verifier })} />),
      async runtime() {
        const typed = await workbench.ask({ label: "The adapter's command:", initial: runtime });
        if (typed) start({ ...(runtime ? { vectors } : {}), runtime: typed });
      },
      again: () => start(run.request),
      async filter() {
        if ((await workbench.ask({ label: '/', initial: query, onChange: setQuery })) === undefined) setQuery('');
      },
      open: !!file && (() => workbench.page(readEvidenceFile(file).toString())),
      focus: selected && (() => setInDetail(!inDetail)),
      copy: !!file && (() => workbench.copy(file)),
    },
    onlyFailures ? { failures: 'all' } : {},
  );
  const longestId = Math.max(0, ...all.map(({ vector }) => vector.id.length));
  return (
    <Screen
      title={joined([['conformance'], run.plan && [run.plan.corpus], run.plan && [describeSubject(run.plan)]])}
      status={statusLine(run)}
      header={header}
      keys={[keys, inDetail && selected ? scroll.keys : cursor.keys]}
    >
      <Panes>
        <List
          size={selected ? listSize : body}
          title={[
            span(onlyFailures ? 'Failures' : 'Vectors', 'strong'),
            selected && span('  expected, observed', 'dim'),
            query !== '' && span(`  /${query}`, 'accent'),
          ]}
          items={items}
          cursor={cursor}
          lineOf={(item, width) => itemLine(item, width, longestId)}
          empty={whyEmpty(run) ?? (query ? 'No vector matches the filter.' : 'No vector has failed.')}
          focused={!inDetail}
        />
        {selected && (
          <Pane size={detailSize} title={selected.vector.id} lines={details} top={scroll.top} focused={inDetail} />
        )}
      </Panes>
    </Screen>
  );
}
