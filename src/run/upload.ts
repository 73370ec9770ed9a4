import pLimit from 'p-limit';
import { explainError } from '../base/errors.ts';
import { type CaseRecord, caseRecords } from '../session/case-record.ts';
import type { Session } from '../session/session.ts';
import { type Summary, summarize } from '../session/summary.ts';
import { fieldsOf } from '../traces/json-values.ts';
import type { Assessment, MlflowRun } from '../traces/mlflow/run.ts';

/** Cases go up in files of about this many characters, so that a long run is never held whole. */
const PART_LENGTH = 8 * 2 ** 20;
const REQUESTS_AT_ONCE = 4;

/** AgentTrust's parameters, then ours. */
function paramsOf(summary: Summary): Record<string, string | number | boolean | null | undefined> {
  return {
    evaluation_id: summary.session,
    agent_name: summary.agent.name,
    trust_score:
      summary.trust?.score === undefined || summary.trust.score === null ? undefined : Math.round(summary.trust.score),
    alignment_passed: summary.verdict === 'pass',
    evidence_mode: summary.counts.traced > 0 ? 'text+trace' : 'text',
    schema_version: 'v1',
    verdict: summary.verdict,
    agent_version: summary.agent.version,
    judge_model: summary.judge,
    rubric_version: summary.rubricVersion,
  };
}

function metricsOf({ trust, counts, metrics }: Summary): Record<string, number | null | undefined> {
  const rates = Object.entries(metrics).flatMap(([name, { rate, interval, n }]) => [
    [name, rate],
    [`${name}.low`, interval?.[0]],
    [`${name}.high`, interval?.[1]],
    [`${name}.n`, n],
  ]);
  return {
    trust_score: trust?.score,
    'trust_score.low': trust?.interval?.[0],
    'trust_score.high': trust?.interval?.[1],
    trace_violations: trust?.violations,
    ...Object.fromEntries(Object.entries(counts).map(([name, n]) => [`cases.${name}`, n])),
    ...Object.fromEntries(rates),
  };
}

function assessmentsOf({ trace, metrics, labels, violations }: CaseRecord, judge: string): Assessment[] {
  if (trace?.source !== 'mlflow' || trace.id === undefined) return [];
  const traceId = trace.id;
  const byCode = { type: 'CODE', id: 'trustdeck' } as const;
  const verdicts = Object.entries(metrics).flatMap(([name, { passed, score, reason, judged }]): Assessment[] => {
    const label = judged && violations.length === 0 ? labels.findLast(({ metric }) => metric === name) : undefined;
    const byJudge = judged || judge === 'builtin' ? byCode : ({ type: 'LLM_JUDGE', id: judge } as const);
    const source = label ? ({ type: 'HUMAN', id: label.annotator } as const) : byJudge;
    return passed === null
      ? []
      : [{ traceId, name, value: passed, rationale: reason, source, metadata: { score: String(score) } }];
  });
  const found = violations.map(({ type, tool }) => ({
    traceId,
    name: 'violation',
    value: type,
    rationale: tool ?? '',
    source: byCode,
  }));
  return [...verdicts, ...found];
}

type Attempt = (part: string, send: () => Promise<unknown>) => Promise<void>;

/** A part that the server refuses is given up, and the others still go. The first refusal of each is in `refused`. */
function attemptsInto(refused: Map<string, unknown>): Attempt {
  return async (part, send) => {
    try {
      if (!refused.has(part)) await send();
    } catch (error) {
      // Each further part would wait out its own timeout.
      if (fieldsOf(error).unreachable) throw error;
      refused.set(part, error);
    }
  };
}

async function uploadCases(run: MlflowRun, session: Session, judge: string, attempt: Attempt): Promise<void> {
  let [text, part] = ['', 1];
  let assessments: Assessment[] = [];
  const flush = async (): Promise<void> => {
    await attempt('artifacts', () => run.putArtifact(part === 1 ? 'cases.jsonl' : `cases-${part}.jsonl`, text));
    const limit = pLimit(REQUESTS_AT_ONCE);
    await attempt('assessments', () =>
      limit.map(assessments, (assessment) => run.assess(assessment)).finally(() => limit.clearQueue()),
    );
    await attempt('links to traces', () => run.linkTraces([...new Set(assessments.map(({ traceId }) => traceId))]));
    [text, part, assessments] = ['', part + 1, []];
  };
  for (const record of caseRecords(session)) {
    text += `${JSON.stringify(record)}\n`;
    assessments.push(...assessmentsOf(record, judge));
    if (text.length >= PART_LENGTH) await flush();
  }
  if (text !== '') await flush();
}

/** Where `MLFLOW_TRACKING_URI` is set, uploads the session as a run and gives its URI. A failure becomes a note. */
export async function uploadToMlflow(session: Session): Promise<string | undefined> {
  if (!process.env.MLFLOW_TRACKING_URI?.trim()) return undefined;
  const { experiment } = session.state.header.settings;
  const summary = summarize(session);
  const refused = new Map<string, unknown>();
  const attempt = attemptsInto(refused);
  let run: MlflowRun | undefined;
  try {
    const { startRun } = await import('../traces/mlflow/run.ts');
    const started = await startRun(
      experiment,
      summary.label ?? `${summary.agent.name} ${summary.session}`,
      Date.parse(summary.createdAt),
    );
    run = started;
    await attempt('parameters and metrics', () => started.log(paramsOf(summary), metricsOf(summary)));
    // The folder is this machine's business.
    const report = JSON.stringify({ ...summary, path: undefined }, null, 2);
    await attempt('artifacts', () => started.putArtifact('report.json', report));
    await uploadCases(run, session, summary.judge ?? 'builtin', attempt);
    if (refused.size > 0) throw [...refused.values()][0];
    await run.end('FINISHED');
  } catch (error) {
    await run?.end('FAILED').catch(() => undefined);
    const parts = [...refused.values()].includes(error) ? ` for its ${[...refused.keys()].join(', ')}` : '';
    session.append({
      type: 'note',
      text: `The upload to MLflow failed${parts}; the result is saved here. ${explainError(error)}`,
    });
    return undefined;
  }
  const uri = `mlflow://${experiment}/runs/${run.id}`;
  session.append({ type: 'uploaded', uri });
  return uri;
}
