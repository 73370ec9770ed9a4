import { logFlipEvidence } from '../../stats/anytime.ts';
import { taroneDivisor } from '../../stats/tarone.ts';
import { ALPHA } from './cells.ts';
import type { Decided } from './comparison.ts';
import type { PairedCase } from './pairing.ts';

interface Running {
  /** The cases that could fall in this cell, known before the run. */
  size: number;
  regressed: number;
  improved: number;
  gain: number;
}

/** Looks for a regression after every case. Over all cells and all looks, it errs at most 5% of the time. */
export class SequentialTest {
  private readonly cells = new Map<string | undefined, Map<string, Running>>();
  private readonly logThreshold: number;

  /** `planned` gives each case's slice and metrics, which fixes the family beforehand. */
  constructor(planned: Iterable<{ slice: string; metrics: Iterable<string> }>) {
    for (const { slice, metrics } of planned) {
      for (const metric of metrics) {
        this.enrol(undefined, metric);
        this.enrol(slice, metric);
      }
    }
    // A single slice is the whole.
    if (this.cells.size === 2) this.cells.delete(undefined);
    const sizes = [...this.cells.values()].flatMap((cells) => [...cells.values()].map(({ size }) => size));
    const leastPs = sizes.map((size) => Math.exp(-logFlipEvidence(size, 0)));
    this.logThreshold = Math.log(taroneDivisor(leastPs, ALPHA) / ALPHA);
  }

  /** Takes the next case, and gives the cell in which it settles a regression, if any. */
  add({ slice: own, outcomes }: Pick<PairedCase, 'slice' | 'outcomes'>): Decided | undefined {
    for (const slice of [own, undefined]) {
      for (const [metric, { baselinePasses, candidatePasses }] of outcomes) {
        const gain = candidatePasses - baselinePasses;
        const cell = gain === 0 ? undefined : this.cells.get(slice)?.get(metric);
        if (!cell) continue;
        cell[gain < 0 ? 'regressed' : 'improved'] += 1;
        cell.gain += gain;
        const { regressed, improved } = cell;
        if (regressed <= improved || cell.gain >= 0) continue;
        const logE = logFlipEvidence(regressed, improved);
        if (logE >= this.logThreshold) return { slice, metric, regressed, improved, e: Math.exp(logE) };
      }
    }
    return undefined;
  }

  private enrol(slice: string | undefined, metric: string): void {
    const cells = this.cells.get(slice) ?? new Map<string, Running>();
    const cell = cells.get(metric) ?? { size: 0, regressed: 0, improved: 0, gain: 0 };
    cell.size += 1;
    this.cells.set(slice, cells.set(metric, cell));
  }
}
