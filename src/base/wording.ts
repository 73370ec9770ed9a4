// How figures are written, so that screens, plain output and reports agree.

export function percent(rate: number | null | undefined): string {
  if (rate === null || rate === undefined) return '–';
  // 99.6% must not read as perfect, nor 0.4% as none.
  const rounded = Math.round(rate * 100);
  return `${rate > 0 && rate < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

/** `81% (74–87)` */
export function rateWithInterval(rate: number | null, interval: readonly [number, number] | null): string {
  if (rate === null || interval === null) return percent(rate);
  return `${percent(rate)} (${Math.round(interval[0] * 100)}–${Math.round(interval[1] * 100)})`;
}

/** `1 case`, `1,200 cases` */
export function count(n: number, singular: string, plural: string = `${singular}s`): string {
  return `${String(n).replace(/\B(?=(\d{3})+$)/g, ',')} ${n === 1 ? singular : plural}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function dollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2)}`;
}
