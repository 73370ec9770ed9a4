import { type ReactElement, useMemo, useState } from 'react';
import {
  type Fault,
  type TraceView,
  blinded,
  notesOn,
  traceView,
  treeOf,
  treeText,
  whyNoTrace,
} from '../../src/analysis/trace-view.ts';
import { count, duration } from '../../src/base/wording.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { searchPattern, stepHolds, stepText, traceOrigin } from '../../src/traces/step-text.ts';
import type { TreeNode } from '../../src/traces/tree.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { bind } from '../kit/keys.ts';
import { type Line, joined, span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { useLive } from '../kit/live.ts';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { TRACE_KEYS } from './keys.ts';
import { glimpse } from './step-summary.ts';
import { traceLength, treeLine } from './tree-line.ts';
import { useDetails } from './use-details.ts';
import { useTree } from './use-tree.ts';

/** Terminals drop a longer clipboard sequence without a word. */
const MOST_COPIED = 70_000;

export interface TraceScreenProps {
  session: Session;
  row: Row;
  /** The failed metric whose step the screen opens at. Without one, it is the first failure's. */
  metric?: string;
  /** A step to open at instead. */
  stepId?: string;
  /** Hides the verdicts, and what would give the agent's version away. */
  blind?: boolean;
}

function headerOf({ prompt, outcome, faults }: TraceView, fault: Fault | undefined): Line[] {
  const said = outcome?.failed ? span(`✘ ${glimpse(outcome.text)}`, 'bad') : glimpse(outcome?.text);
  const failure: Line | undefined = fault && [
    span(`✘ ${fault.name} `, 'bad'),
    faults.length > 1 && span(`${faults.indexOf(fault) + 1} of ${faults.length} `, 'dim'),
    ` ${glimpse(fault.evidence)}`,
  ];
  return [[span('User   ', 'dim'), glimpse(prompt)], [span('Agent  ', 'dim'), said], ...(failure ? [failure] : [])];
}

/** The nearest node that `matches` after the one at `from`, going round at the end. */
function nextMatch(
  nodes: readonly TreeNode[],
  from: number,
  matches: (node: TreeNode) => boolean,
): TreeNode | undefined {
  return nodes.slice(from + 1).find(matches) ?? nodes.slice(0, from + 1).find(matches);
}

/** The trace, read again only when its own row or the word on a tool has changed. */
function useTraceView(session: Session, row: Row): TraceView {
  useLive(session);
  const mappings = row.tools?.map((tool) => session.state.toolMappings.get(tool)?.declared).join();
  const version = [row.locations.length, row.labels.at(-1)?.at, session.state.judge?.id, mappings].join();
  return useMemo(() => ({ ...traceView(session, row), version }), [session, row, version]);
}

export function TraceScreen({ session, row, metric, stepId: firstId, blind }: TraceScreenProps): ReactElement {
  const workbench = useWorkbench();
  const whole = useTraceView(session, row);
  const view = useMemo(() => (blind ? blinded(whole) : whole), [blind, whole]);
  const { trace, faults } = view;
  const [faultName, setFaultName] = useState(metric);
  const [showsAll, setShowsAll] = useState(false);
  const [reading, setReading] = useState(false);
  const [query, setQuery] = useState('');

  const fault = faults.find(({ name }) => name === faultName) ?? faults[0];
  const steps = useMemo(() => trace?.steps ?? [], [trace]);
  const lengthMs = useMemo(() => traceLength(steps), [steps]);
  const nodes = useMemo(() => treeOf(view, showsAll), [view, showsAll]);
  const pattern = useMemo(() => (query === '' ? undefined : searchPattern(query)), [query]);
  const found = useMemo(
    () => new Set(pattern && nodes.filter(({ step }) => stepHolds(step, pattern))),
    [nodes, pattern],
  );

  const header = headerOf(view, fault);
  const body = useBodySize(header.length);
  const [listSize, detailSize] = split(body, reading ? 0.3 : 0.55);
  const tree = useTree(nodes, steps, interior(listSize).height, firstId ?? fault?.stepId);
  const { selected } = tree;
  const details = useDetails(selected?.step, faults, pattern, interior(detailSize));
  const position = selected ? nodes.indexOf(selected) : 0;

  async function search(): Promise<void> {
    const onChange = (typed: string): void => {
      const wanted = searchPattern(typed);
      setQuery(typed);
      tree.reveal((nextMatch(nodes, position - 1, ({ step }) => stepHolds(step, wanted)) ?? selected)?.step.id);
    };
    if ((await workbench.ask({ label: '/', onChange })) === undefined) onChange('');
  }
  function toMatch(direction: 1 | -1): void {
    if (reading && details.toMatch(direction)) return;
    const [ordered, from] = direction > 0 ? [nodes, position] : [nodes.toReversed(), nodes.length - 1 - position];
    tree.reveal(nextMatch(ordered, from, (node) => found.has(node))?.step.id);
  }
  function why(): void {
    const isThere = fault?.stepId === undefined || fault.stepId === selected?.step.id;
    const next = fault && isThere ? faults[(faults.indexOf(fault) + 1) % faults.length] : fault;
    setFaultName(next?.name);
    tree.reveal(next?.stepId);
    if (next?.stepId === undefined) workbench.notify(`No step of the trace accounts for ${next?.name}.`, 'warn');
  }
  const selectedText = (): string => (selected ? stepText(selected.step, notesOn(selected.step, faults)) : '');
  function copy(): void {
    const text = selectedText();
    if (Buffer.byteLength(text) <= MOST_COPIED) workbench.copy(text);
    else workbench.notify("This step is too long for a terminal's clipboard. Press o to open it in the pager.", 'warn');
  }

  const branch = selected && selected.descendants > 0 ? selected : undefined;
  const isFolded = branch !== undefined && tree.folded.has(branch.step.id);
  const hidden = steps.length - nodes.length;
  const keys = bind(
    TRACE_KEYS,
    {
      focus: selected && (() => setReading(!reading)),
      why: fault && why,
      search: selected && search,
      next: found.size > 0 && (() => toMatch(1)),
      previous: found.size > 0 && (() => toMatch(-1)),
      toggle: branch && (() => tree.setFolded(branch, !isFolded)),
      fold: () => (branch && !isFolded ? tree.setFolded(branch, true) : tree.reveal(selected?.parent?.step.id)),
      unfold: branch && (() => tree.setFolded(branch, false)),
      foldAll: selected && (() => tree.toggleAll()),
      noise: (showsAll || hidden > 0) && (() => setShowsAll(!showsAll)),
      copy: selected && copy,
      page: selected && (() => workbench.page(selectedText())),
      pageAll: selected && (() => workbench.page(treeText(nodes, faults).join('\n\n'))),
      leave: reading ? () => setReading(false) : query !== '' && (() => setQuery('')),
    },
    {
      focus: reading ? 'steps' : 'read',
      toggle: isFolded ? 'unfold' : 'fold',
      noise: showsAll ? 'hide framework' : 'all steps',
    },
  );
  const title = joined([
    [span('Steps', 'strong')],
    pattern && [span(`/${query} `, 'accent'), span(count(found.size, 'match', 'matches'), found.size ? 'dim' : 'warn')],
    hidden > 0 && [span(`${count(hidden, 'framework step')} hidden`, 'dim')],
  ]);
  const status = joined([
    trace && [span(traceOrigin(trace), trace.matchedBy === 'time' ? 'warn' : 'dim')],
    lengthMs > 0 && [duration(lengthMs)],
  ]);
  const lineOf = (node: TreeNode, width: number): Line =>
    treeLine(node, width, {
      folded: tree.folded.has(node.step.id),
      blamed: faults.some(({ stepId }) => stepId === node.step.id),
      found: found.has(node),
      lengthMs,
    });
  const repeats = (session.state.cases.get(row.caseId)?.length ?? 0) > 1;
  return (
    <Screen
      title={blind ? 'trace' : `trace of ${row.caseId}${repeats ? `, trial ${row.trial}` : ''}`}
      status={status}
      header={header}
      keys={[keys, reading ? details.keys : tree.cursor.keys]}
    >
      <Panes>
        <List
          size={selected ? listSize : body}
          title={title}
          items={tree.shown}
          cursor={tree.cursor}
          lineOf={lineOf}
          empty={trace ? 'The trace has no steps.' : whyNoTrace(session, row)}
          focused={!reading}
        />
        {selected && (
          <Pane
            size={detailSize}
            title={[span(`${selected.step.kind} `, 'accent'), span(selected.step.name, 'strong')]}
            lines={details.lines}
            note={details.note}
            focused={reading}
          />
        )}
      </Panes>
    </Screen>
  );
}
