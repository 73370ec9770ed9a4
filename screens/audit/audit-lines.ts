import { conversationOf } from '../../src/agents/reply.ts';
import type { Audit } from '../../src/analysis/calibration/audit.ts';
import type { Exhibit } from '../../src/analysis/calibration/evidence.ts';
import { FEWEST_LABELS, type MetricCalibration } from '../../src/analysis/calibration/metric-calibration.ts';
import { kappaWithInterval, markName, progressText } from '../../src/analysis/calibration/wording.ts';
import { count, rateWithInterval } from '../../src/base/wording.ts';
import { markOfOption } from '../../src/scoring/metrics.ts';
import type { Rubric } from '../../src/scoring/model-judge/standard-rubrics.ts';
import type { CaseDetail } from '../../src/session/detail.ts';
import { labelBy } from '../../src/session/labels/new-label.ts';
import { Scorer } from '../../src/session/scorer.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { bar } from '../kit/glyphs.ts';
import { type Line, type Tone, cell, joined, lineWidth, span, spread } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';

const TITLE_WIDTH = 10;
const TITLE_TONES: Record<string, Tone> = { User: 'accent', Agent: 'title', Note: 'warn' };

export const toneOfTitle = (title: string): Tone => TITLE_TONES[title] ?? 'dim';

export function conversationExhibits({ case: asked, reply }: CaseDetail): Exhibit[] {
  return conversationOf(asked.prompt, reply).map(({ role, text }) => ({
    title: role === 'user' ? 'User' : 'Agent',
    text: text.trim() || '(no words)',
  }));
}

export function exhibitLines(exhibits: readonly Exhibit[], width: number): Line[] {
  return exhibits.flatMap(({ title, text }, at) => [
    ...(at > 0 && title !== exhibits[at - 1]?.title ? [[]] : []),
    ...wrapped(text, width, { lead: [span(cell(title, TITLE_WIDTH), toneOfTitle(title))] }),
  ]);
}

/** Pass and fail have their letters; named options are numbered. */
export const keyOfOption = (option: string, index: number): string =>
  option === 'pass' || option === 'fail' ? option.charAt(0) : String(index + 1);

export function rubricLines({ question, options }: Rubric, width: number): Line[] {
  const meanings = Object.entries(options).flatMap(([option, meaning], index) =>
    wrapped(meaning, width, {
      lead: [span(`${keyOfOption(option, index)} `, 'accent'), span(cell(option, 10), 'strong')],
    }),
  );
  return [...wrapped(question, width), [], ...meanings];
}

/** The keys that label, with the one in force marked, and a warning where some of the reply is out of view. */
export function answerLine(options: readonly string[], given: string | undefined, unread: number, width: number): Line {
  const answers = options.map((option, index): Line => [
    span(`${keyOfOption(option, index)} `, 'accent'),
    option === given ? span(`[${option}]`, 'selected') : option,
  ]);
  const line = joined(answers);
  const warning = [span(`space: ${count(unread, 'more line')} ↓`, 'warn')];
  return unread > 0 && lineWidth(line) + lineWidth(warning) < width ? spread(line, warning, width) : line;
}

/** `████░░ 34 labelled · about 40 more for …`, with the figures so far where they fit. */
export function progressLine(measured: MetricCalibration, width: number): Line {
  const { labels, labelsNeeded, corrected, n } = measured;
  const enough = labelsNeeded === 0;
  const progress = joined([
    [
      span(bar(labels.audit / (labels.audit + labelsNeeded), 12), enough ? 'good' : 'accent'),
      ` ${labels.audit} labelled`,
    ],
    labels.skipped > 0 && [`${labels.skipped} skipped`],
    [span(progressText(measured), enough ? 'good' : 'dim')],
  ]);
  if (labels.audit < FEWEST_LABELS || n === 0 || corrected.rate === null) return progress;
  const rate = [`true rate ${rateWithInterval(corrected.rate, corrected.interval)}`];
  return lineWidth(progress) + lineWidth(rate) < width ? spread(progress, rate, width) : progress;
}

/** The judge's kappa so far, once there is enough to show. */
export function kappaSoFar(measured: MetricCalibration): Line | false {
  return measured.n >= FEWEST_LABELS && [span(`κ ${kappaWithInterval(measured)}`, 'strong')];
}

/** What was hidden until the key was pressed: the judge's verdict, its reason and the agent's version. */
export function revealLine(session: Session, row: Row, audit: Audit, lead: string, width: number): Line {
  const { metric } = audit;
  const label = labelBy(row, { ...audit, mode: 'audit' })?.label ?? '';
  const own = markOfOption(metric, label, row.scope);
  // A skipped case may yet be labelled, so it stays blind.
  if (own === undefined) return [span(`${lead} skipped`, 'dim')];
  const scorer = new Scorer(session.state);
  const mark = scorer.judged(row)[metric];
  const verdict = markName(mark);
  const agrees = own.option && mark?.option ? own.option === mark.option : own.passed === mark?.passed;
  const outcome =
    verdict === undefined
      ? span(`? you ${label}, no verdict`, 'warn')
      : span(agrees ? `✔ both ${label}` : `✘ you ${label}, judge ${verdict}`, agrees ? 'good' : 'bad');
  const reason = session.detail(row).verdicts[scorer.judgeOf(metric)]?.[metric]?.reason;
  const said = joined([[span(`${lead} `, 'dim'), outcome], !!reason && [span(reason, 'dim')]]);
  const { version } = session.state.header.agent;
  return spread(said, version ? [span(cell(version, 16).trimEnd(), 'dim')] : [], width);
}
