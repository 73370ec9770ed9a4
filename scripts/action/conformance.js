import { resolve } from 'node:path';
import { trustdeck } from './trustdeck.js';

const MOST_LISTED = 50;

/** An indented block, in which nothing that a verifier printed can act as Markdown. */
function listing(lines) {
  const shown = lines.slice(0, MOST_LISTED).map((line) => `    ${line.replace(/\s+/g, ' ').slice(0, 300)}\n`);
  return (
    shown.join('') + (lines.length > MOST_LISTED ? `\nThe report lists ${lines.length - MOST_LISTED} more.\n` : '')
  );
}

function summaryOf({ suite, corpus, verifier, totals, refusals, vectors }, result) {
  const failures = vectors.filter((row) => row.status === 'FAIL').map((row) => `${row.id}: ${row.reasons.join('; ')}`);
  const cells = [
    totals.vectors,
    verifier.vectorsExecuted,
    totals.conform,
    totals.reasonParityMismatch,
    totals.suiteRefusals,
  ];
  return `## Conformance: ${result}

| Vectors | Answered | Conform | Other reason codes | Refusals |
|-:|-:|-:|-:|-:|
| ${cells.join(' | ')} |

${listing([`${verifier.command} on ${suite}, from ${corpus.source}`, ...refusals, ...failures])}`;
}

export function conformance({ verifier, runtime, corpus, vectors, tag, 'report-path': path }) {
  // Testing Trustdeck's own verifier would pass a workflow that forgot to name its own.
  if (!verifier && !runtime) throw new Error('Give "verifier" or "runtime", or set "mode: gate".');
  const report = resolve(path || 'conformance-report.json');
  const outcome = trustdeck('conformance', [], { verifier, runtime, corpus, vectors, release: tag, report }, [0, 1]);
  const { totals } = outcome;
  const result = totals.fail === 0 && totals.suiteRefusals === 0 ? 'pass' : 'fail';
  return {
    outputs: {
      result,
      report,
      vectors: totals.vectors,
      conform: totals.conform,
      executed: outcome.verifier.vectorsExecuted,
    },
    summary: summaryOf(outcome, result),
  };
}
