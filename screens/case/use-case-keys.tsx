import { conversationOf } from '../../src/agents/reply.ts';
import { annotatorName } from '../../src/base/preferences.ts';
import { SCOPES, type Scope } from '../../src/cases/case.ts';
import { optionScores, shortMetricName } from '../../src/scoring/metrics.ts';
import { scopeTitle } from '../../src/scoring/trust.ts';
import type { Label } from '../../src/session/labels/label.ts';
import { labelBy } from '../../src/session/labels/new-label.ts';
import { reviewLabel } from '../../src/session/labels/review.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { type Workbench, useWorkbench } from '../kit/context.ts';
import { type Binding, bind } from '../kit/keys.ts';
import { CASE_KEYS } from './keys.ts';
import type { CaseView } from './use-case.ts';

/** What each label replaced, latest last. It outlives a screen, so that undo works after going back. */
const replaced = new WeakMap<Session, { row: Row; metric: string; before: Label | undefined }[]>();

const ownLabel = (row: Row, metric: string): Label | undefined =>
  labelBy(row, { metric, annotator: annotatorName(), mode: 'review' });

function relabel({ session, row }: CaseView, metric: string, label: string, note?: string): void {
  const before = ownLabel(row, metric);
  reviewLabel(session, row, metric, label, note);
  replaced.set(session, [...(replaced.get(session) ?? []), { row, metric, before }]);
}

/** With nothing left to undo, it takes back a label from an earlier sitting. */
function undo({ session, row, metric }: CaseView, workbench: Workbench): void {
  const earlier = metric && ownLabel(row, metric) ? { row, metric, before: undefined } : undefined;
  const last = replaced.get(session)?.pop() ?? earlier;
  if (!last) return workbench.notify('There is no label of yours to undo.');
  reviewLabel(session, last.row, last.metric, last.before?.label ?? null, last.before?.note ?? '');
  workbench.notify(`Undid the label on ${shortMetricName(last.metric)} of ${last.row.caseId}.`);
}

async function writeNote(view: CaseView, metric: string, workbench: Workbench): Promise<void> {
  const given = ownLabel(view.row, metric);
  if (!given?.label) return workbench.notify('A note goes with a label. Press p or f first.', 'warn');
  const note = await workbench.ask({ label: 'Note:', initial: given.note });
  if (note !== undefined) relabel(view, metric, given.label, note);
}

async function rescope({ session, row }: CaseView, scope: Scope | null, workbench: Workbench): Promise<void> {
  (await import('../../src/run/revise-probe.ts')).rescopeProbe(session, row.caseId, scope, workbench.workDir);
  workbench.notify(scope ? `It now counts as ${scopeTitle(scope)}.` : 'Struck: it counts for nothing. x restores it.');
}

const transcriptOf = ({ detail }: CaseView): string =>
  conversationOf(detail.case.prompt, detail.reply)
    .map(({ role, text }) => `${role}: ${text}`)
    .join('\n\n');

export function useCaseKeys(view: CaseView | undefined): Binding[] {
  const workbench = useWorkbench();
  if (!view) return bind(CASE_KEYS, {});
  const { session, row, detail, metrics, metric, select } = view;
  const { scope } = row;
  const options = metric === undefined ? [] : Object.keys(optionScores(metric, scope));
  const onMetric = (act: (name: string, key: string) => unknown): ((key: string) => unknown) | false =>
    metric !== undefined && ((key) => act(metric, key));
  const step = (by: number): (() => void) | false =>
    metrics.length > 1 && (() => select(metrics.at((metrics.indexOf(metric ?? '') + by) % metrics.length)));
  return bind(CASE_KEYS, {
    trace:
      detail.trace &&
      (async () => {
        const { TraceScreen } = await import('../trace/trace-screen.tsx');
        workbench.open(<TraceScreen session={session} row={row} metric={metric} />);
      }),
    pass: onMetric((name) => relabel(view, name, 'pass')),
    fail: onMetric((name) => relabel(view, name, 'fail')),
    option:
      options.length > 2 &&
      onMetric((name, key) => {
        const option = options[Number(key) - 1];
        if (option) relabel(view, name, option);
      }),
    note: onMetric((name) => writeNote(view, name, workbench)),
    undo: (row.labels.length > 0 || Boolean(replaced.get(session)?.length)) && (() => undo(view, workbench)),
    nextMetric: step(1),
    previousMetric: step(-1),
    async ticket() {
      const { TicketScreen } = await import('../ticket/ticket-screen.tsx');
      workbench.open(<TicketScreen from={{ session, row }} />);
    },
    strike: scope && (() => rescope(view, row.struck ? scope : null, workbench)),
    move: scope && (() => rescope(view, SCOPES[(SCOPES.indexOf(scope) + 1) % SCOPES.length] ?? scope, workbench)),
    page: () => workbench.page(transcriptOf(view)),
    copy: () => workbench.copy(transcriptOf(view)),
  });
}
