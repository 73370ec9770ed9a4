import { type ConformanceRequest, type Plan, planConformance } from '../../src/evidence/conformance/plan.ts';
import { type ConformanceReport, type ReportRow, saveReport } from '../../src/evidence/conformance/report.ts';
import { runConformance } from '../../src/evidence/conformance/run.ts';
import type { Source } from '../kit/live.ts';

/** A conformance run as a screen follows it. */
export class LiveRun implements Source {
  readonly request: ConformanceRequest;
  plan: Plan | undefined;
  /** What is going on while there is no plan yet. */
  waitingFor: string = 'Reading the corpus';
  /** By place in the corpus; those still running are missing. */
  rows: (ReportRow | undefined)[] = [];
  report: ConformanceReport | undefined;
  error: Error | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(request: ConformanceRequest, plan?: Plan) {
    this.request = request;
    this.plan = plan;
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** It never rejects: what went wrong is left in `error`. */
  async carryOut(reportPath: string, signal: AbortSignal): Promise<void> {
    const change = (update: () => unknown): void => {
      update();
      for (const listener of this.listeners) listener();
    };
    try {
      const plan = this.plan ?? (await planConformance(this.request, (text) => change(() => (this.waitingFor = text))));
      change(() => (this.plan = plan));
      const report = await runConformance(plan, { signal, onRow: (row, at) => change(() => (this.rows[at] = row)) });
      saveReport(report, reportPath);
      change(() => Object.assign(this, { report, rows: report.vectors }));
    } catch (error) {
      if (!signal.aborted) change(() => (this.error = error instanceof Error ? error : new Error(String(error))));
    }
  }
}
