import { conversationOf } from '../../agents/reply.ts';
import type { CsvCell } from '../../cases/tables/write-csv.ts';
import type { Session } from '../../session/session.ts';
import type { Audit, Draw } from './audit.ts';
import { evidenceOf } from './evidence.ts';

/** Rows that `labels import` reads back. */
export interface LabelSheet {
  columns: readonly string[];
  rows: Record<string, CsvCell>[];
}

const CORE = ['case_id', 'trial', 'metric', 'label', 'annotator', 'mode', 'note'];

/** The labels in force, in the order of their cases. */
export function exportedLabels({ state }: Session): LabelSheet {
  const rows = state.rows.flatMap(({ labels }) =>
    labels.map((given) => ({
      case_id: given.caseId,
      trial: given.trial,
      metric: given.metric,
      label: given.label,
      annotator: given.annotator,
      mode: given.mode,
      note: given.note,
      probability: given.probability,
      drawn_among: given.drawnAmong,
      revised: given.revised,
      rubric_version: given.rubricVersion,
      labelled_at: given.at,
      reply_digest: given.reply,
    })),
  );
  return {
    columns: [...CORE, 'probability', 'drawn_among', 'revised', 'rubric_version', 'labelled_at', 'reply_digest'],
    rows,
  };
}

/** Drawn cases with an empty `label` to fill in, and nothing that betrays the verdict or the agent's version. */
export function blindSheet(session: Session, { metric, annotator }: Audit, draws: readonly Draw[]): LabelSheet {
  const rows = draws.map(({ row }) => {
    const detail = session.detail(row);
    const turns = conversationOf(detail.case.prompt, detail.reply);
    return {
      case_id: row.caseId,
      trial: row.trial,
      metric,
      label: null,
      annotator,
      mode: 'audit',
      note: null,
      prompt:
        turns.length > 2
          ? turns
              .slice(0, -1)
              .map(({ role, text }) => `${role}: ${text}`)
              .join('\n')
          : detail.case.prompt,
      reply: detail.reply?.text,
      evidence: evidenceOf(detail, metric, session.state.header.agent)
        .map(({ title, text }) => `${title}: ${text}`)
        .join('\n'),
      reply_digest: row.replyDigest,
    };
  });
  return { columns: [...CORE, 'prompt', 'reply', 'evidence', 'reply_digest'], rows };
}
