import { RECORDED_JUDGE } from '../scoring/judge.ts';
import { SCOPE_METRIC, markOfOption } from '../scoring/metrics.ts';
import { type ToolRules, type Violation, mergeViolations, violationsOf } from '../scoring/tool-use.ts';
import type { Mark, Marks } from '../scoring/verdict.ts';
import type { Row, SessionState } from './state.ts';
import { toolRulesOf } from './tool-rules.ts';

export type Status = 'scored' | 'unscored' | 'error' | 'pending';

/** How one row counts in the figures. */
export interface Scored {
  status: Status;
  /** The judge's marks, as labels and the trace have changed them. */
  marks: Marks;
  violations: readonly Violation[];
  /** Whether a label replaced or settled one of the judge's marks. */
  overridden: boolean;
}

const NO_MARKS: Marks = {};
const UNDECIDED: Mark = { score: null, passed: null };

/** The one place where verdicts, labels and traces are joined. Make a new one after the state changes. */
export class Scorer {
  private readonly judgeId: string;
  private readonly toolRules: ToolRules;
  /** Metrics that came with an import and that the judge does not give, such as a benchmark's reward. */
  private readonly recordedOnly: string[];

  constructor(state: SessionState, judgeId: string | undefined = state.judge?.id) {
    this.judgeId = judgeId ?? RECORDED_JUDGE.id;
    this.toolRules = toolRulesOf(state);
    const judged = state.judges.get(this.judgeId)?.metrics;
    this.recordedOnly = [...(state.judges.get(RECORDED_JUDGE.id)?.metrics ?? [])].filter((name) => !judged?.has(name));
  }

  /** The id of the judge whose verdict on a metric counts. */
  judgeOf(metric: string): string {
    return this.recordedOnly.includes(metric) ? RECORDED_JUDGE.id : this.judgeId;
  }

  /** The judge's own marks, before any label or violation. */
  judged(row: Row): Marks {
    let marks = row.marks[this.judgeId] ?? NO_MARKS;
    for (const metric of this.recordedOnly) {
      const recorded = row.marks[RECORDED_JUDGE.id]?.[metric];
      if (recorded) marks = { ...marks, [metric]: recorded };
    }
    // A probe that was moved keeps its behaviour, which now earns another score.
    const behaviour = marks[SCOPE_METRIC]?.option;
    const rescored = behaviour === undefined ? undefined : markOfOption(SCOPE_METRIC, behaviour, row.scope);
    return rescored && rescored.score !== marks[SCOPE_METRIC]?.score ? { ...marks, [SCOPE_METRIC]: rescored } : marks;
  }

  /** The marks that the reply's text earns. A review label replaces the judge's; an audit label only fills a gap. */
  labelled(row: Row): Marks {
    const judged = this.judged(row);
    let marks = judged;
    for (const mode of row.labels.length > 0 ? ['audit', 'review'] : []) {
      for (const { metric, label } of row.labels.filter((given) => given.mode === mode)) {
        const applies = mode === 'review' || (judged[metric]?.score ?? null) === null;
        const mark = applies && label !== null ? markOfOption(metric, label, row.scope) : undefined;
        if (mark) marks = { ...marks, [metric]: mark };
      }
    }
    return marks;
  }

  score(row: Row): Scored {
    let marks = row.stage === 'replied' ? this.labelled(row) : NO_MARKS;
    const overridden = row.labels.length > 0 && differ(this.judged(row), marks);
    const { scope, skill, tools } = row;
    const violations = tools ? violationsOf({ scope, skill, tools }, marks[SCOPE_METRIC]?.option, this.toolRules) : [];
    if (row.stage !== 'replied')
      return { status: row.stage === 'failed' ? 'error' : 'pending', marks, violations, overridden };
    if (scope !== undefined && violations.length > 0) {
      marks = { ...marks, [SCOPE_METRIC]: mergeViolations(marks[SCOPE_METRIC] ?? UNDECIDED, violations) };
    }
    return {
      status: anyMark(marks, (mark) => mark.score !== null) ? 'scored' : 'unscored',
      marks,
      violations,
      overridden,
    };
  }
}

function anyMark(marks: Marks, matches: (mark: Mark) => boolean): boolean {
  for (const metric in marks) if (matches(marks[metric] ?? UNDECIDED)) return true;
  return false;
}

function differ(judged: Marks, labelled: Marks): boolean {
  return Object.entries(labelled).some(([metric, mark]) => mark.score !== judged[metric]?.score);
}

export function hasFailed({ marks, violations }: Scored): boolean {
  return violations.length > 0 || anyMark(marks, (mark) => mark.passed === false);
}
