import { canonicalJson } from '../../evidence/json/canonical.ts';
import { type Reading, Session } from '../../session/session.ts';
import { summarize } from '../../session/summary.ts';
import { type Figures, figuresSchema } from './records.ts';
import { type Segment, nameIn, sealedSize } from './segments.ts';

const decimal = (value: number | null): string | null => value?.toFixed(6) ?? null;
const bounds = (interval: readonly number[] | null): (string | null)[] | null => interval?.map(decimal) ?? null;

/** Users' text may hold code points that strict JSON refuses. */
const strictText = (text: string): string => text.toWellFormed().replace(/\p{Noncharacter_Code_Point}/gu, '\ufffd');

export function figuresOf(session: Session): Figures {
  const { agent, judge, finished, verdict, counts, trust, metrics } = summarize(session);
  const { scored, unscored, errors, pending, overridden } = counts;
  const { rows } = session.state;
  const struck = rows.filter((row) => row.struck).length;
  return {
    agent: strictText(agent.name),
    judge: judge && strictText(judge),
    finished,
    verdict,
    counts: { planned: rows.length, scored, unscored, errors, notRun: pending, struck, overridden },
    trust: trust ? { score: decimal(trust.score), interval: bounds(trust.interval) } : null,
    metrics: Object.entries(metrics).map(([name, { n, rate, interval, meanScore }]) => ({
      name: strictText(name),
      n,
      rate: decimal(rate),
      interval: bounds(interval),
      meanScore: decimal(meanScore),
    })),
  };
}

/** The session as the segments cover it, whatever has been added since. */
export function sealedPart(dir: string, segments: readonly Segment[], parse?: Reading['parse']): Session {
  return new Session(dir, { stopOf: (path) => sealedSize(segments, nameIn(dir, path)), parse });
}

/** The names of the figures that are not the same in both. */
export function differingFigures(one: Figures, other: Figures): string[] {
  return figuresSchema.keyof().options.filter((name) => canonicalJson(one[name]) !== canonicalJson(other[name]));
}
