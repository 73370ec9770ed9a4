import { findings, isImprovement, isRegression } from '../analysis/compare/comparison.ts';
import { Pairing } from '../analysis/compare/pairing.ts';
import { VERDICT_TITLES, describeCell } from '../analysis/compare/wording.ts';
import type { Edit } from '../analysis/explain/clauses.ts';
import type { Layer } from '../analysis/root-cause/rules.ts';
import { inTurns } from '../cases/probes/probe.ts';
import { diagnose } from '../session/diagnostics.ts';
import {
  type Against,
  causeBlocks,
  cellTable,
  experimentBlocks,
  movedSliceBlocks,
  significanceBlocks,
} from './comparison-blocks.ts';
import { type Block, commands, heading, list, paragraph, section } from './document.ts';
import {
  OUTCOME_TITLES,
  errorBlocks,
  escalationBlocks,
  exampleBlocks,
  failedCount,
  failureBlocks,
  metricBlocks,
  sliceBlocks,
  trustBlocks,
} from './session-blocks.ts';
import { type Subject, describeCounts, provenanceBlocks, simulationBlocks } from './subject.ts';

const MOST_EXAMPLES = 4;
const MOST_REASONS = 20;

const REMEDIES: Record<Layer, string> = {
  retrieval: 'Check that the documents which these cases need exist, and that retrieval finds them.',
  generation: 'Have the prompt hold each statement to the tool results and the retrieved text.',
  policy: 'Check that the policy reaches the model, and that it covers these cases.',
  reasoning: 'Make the prompt and the tool descriptions say when each tool is to be used.',
  unknown: 'Read the traces of the regressed cases side by side, from their first difference.',
};

function undoing({ kind, before, after }: Edit): string {
  if (kind === 'added') return `Remove from the prompt: "${after}"`;
  return kind === 'moved' ? `Move back to its place: "${before}"` : `Restore to the prompt: "${before}"`;
}

function fixBlocks(subject: Subject, { baseline, explanation: { causes } }: Against): Block[] {
  if (causes.length === 0) return [];
  const steps = causes.flatMap(({ confirmed, edits, layer }) =>
    confirmed ? edits.map(undoing) : [...edits.map((edit) => `Untested. ${undoing(edit)}`), REMEDIES[layer]],
  );
  const isOpen = causes.some(({ confirmed }) => !confirmed);
  return [
    list([...new Set(steps)].slice(0, MOST_REASONS)),
    paragraph(`Then ${isOpen ? 'confirm the cause, ' : ''}keep the failures as tests, and compare the next run:`),
    commands(
      ...(isOpen ? [`trustdeck explain ${baseline.argument} ${subject.argument}`] : []),
      `trustdeck harvest ${subject.argument}`,
      `trustdeck compare ${baseline.argument} latest`,
    ),
  ];
}

function regressedExamples({ session }: Subject, { baseline, explanation }: Against): Block[] {
  const pairing = new Pairing(baseline.session.state, session.state);
  const each = explanation.causes.map(({ cases, metric }) => cases.map((caseId) => [caseId, metric] as const));
  return [...new Map(inTurns(each))].slice(0, MOST_EXAMPLES).flatMap(([caseId, metric]) => {
    const [was, is] = pairing.flippedTrial(caseId, metric) ?? [];
    return was && is ? exampleBlocks(session, is, baseline.session.detail(was).reply?.text ?? '') : [];
  });
}

function comparisonReport(subject: Subject, against: Against): Block[] {
  const { baseline, comparison, explanation } = against;
  const { summary } = subject;
  const isIncident = findings(comparison, isRegression).length > 0;
  const gains = findings(comparison, isImprovement).map(describeCell);
  return [
    heading(1, `${VERDICT_TITLES[comparison.verdict]}: ${subject.provenance.agent}, against ${baseline.name}`),
    ...simulationBlocks(subject, baseline),
    ...section(isIncident ? 'Symptom' : 'Result', [
      list(comparison.reasons.slice(0, MOST_REASONS)),
      ...(gains.length > 0 ? [paragraph('What improved:'), list(gains.slice(0, MOST_REASONS))] : []),
      ...cellTable(comparison.overall),
      paragraph("The candidate's own verdict is ", { strong: summary.verdict }, `. ${summary.reasons.join(' ')}`),
      ...trustBlocks(summary),
    ]),
    ...section('Slices', movedSliceBlocks(comparison)),
    ...section('Significance', significanceBlocks(comparison)),
    ...section('Cause', causeBlocks(explanation)),
    ...section('Fix', fixBlocks(subject, against)),
    ...section('What changed', experimentBlocks(explanation)),
    ...section('Examples', regressedExamples(subject, against)),
    ...section('Evidence', provenanceBlocks(subject, baseline)),
  ];
}

function nextSteps({ summary, standing, argument }: Subject, hasFailures: boolean): Block[] {
  const steps: [applies: boolean, command: string][] = [
    [!summary.finished && summary.kind !== 'import', `resume ${argument}  # finish the run`],
    [summary.counts.unscored > 0, `judge ${argument} --judge-model claude-haiku-4-5  # score what is unscored`],
    [hasFailures, `harvest ${argument}  # keep the failures as a regression set`],
    [Object.keys(standing.metrics).length === 0, `label ${argument}  # measure the judge`],
  ];
  const lines = steps.filter(([applies]) => applies).map(([, command]) => `trustdeck ${command}`);
  return lines.length > 0 ? [commands(...lines)] : [];
}

function sessionReport(subject: Subject): Block[] {
  const { session, summary } = subject;
  const diagnostics = diagnose(session);
  const failed = inTurns(diagnostics.failures.map(({ rows }) => rows.slice(0, MOST_EXAMPLES)));
  const examples = [...new Map(failed.map((row) => [row.caseId, row])).values()].slice(0, MOST_EXAMPLES);
  return [
    heading(1, `${OUTCOME_TITLES[summary.verdict]}: ${subject.provenance.agent}`),
    ...simulationBlocks(subject),
    list([
      ...summary.reasons,
      `Trials: ${describeCounts(summary)}. Of those scored, ${failedCount(diagnostics)} failed.`,
      ...summary.notes.slice(0, MOST_REASONS),
    ]),
    ...section('Figures', [
      ...trustBlocks(summary),
      ...metricBlocks(summary, diagnostics),
      ...escalationBlocks(diagnostics),
    ]),
    ...section('Slices', summary.kind === 'scope' ? [] : sliceBlocks(session, summary)),
    ...section('Failures', failureBlocks(diagnostics)),
    ...section('Errors', errorBlocks(session)),
    ...section(
      'Examples',
      examples.flatMap((row) => exampleBlocks(session, row)),
    ),
    ...section('Next steps', nextSteps(subject, examples.length > 0)),
    ...section('Evidence', provenanceBlocks(subject)),
  ];
}

/** Its length is bounded whatever the size of the session, so that it fits a CI job's summary. */
export function incidentReport(subject: Subject, against?: Against): Block[] {
  return against ? comparisonReport(subject, against) : sessionReport(subject);
}
