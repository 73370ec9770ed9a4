import { quote } from 'shell-quote';
import { compareSessions } from '../analysis/compare/compare.ts';
import { InputError } from '../base/errors.ts';
import type { Header } from '../session/events.ts';
import { sessionDirs } from '../session/find.ts';
import { readHeader } from '../session/log.ts';
import { Session } from '../session/session.ts';
import { summarize } from '../session/summary.ts';
import type { Against } from './comparison-blocks.ts';
import { type Block, commands, heading, paragraph, section } from './document.ts';
import { EXIT_CHECKS, type Onboarding } from './exit-checks.ts';
import { type Subject, provenanceBlocks, simulationBlocks, subjectOf, workDirOf } from './subject.ts';

interface Phase {
  title: string;
  aim: string;
  /** As typed after `trustdeck`. */
  steps: (agent: string) => string[];
  checks: (keyof typeof EXIT_CHECKS)[];
}

export const PHASES: readonly Phase[] = [
  {
    title: 'Days 0 to 2: learn the work',
    aim: 'List what customers ask for, gather the policy, and read real conversations before writing any case.',
    steps: (agent) => ['init', `card ${agent}`, 'import conversations.jsonl --run-label production'],
    checks: ['intents', 'policy'],
  },
  {
    title: 'Days 2 to 5: connect the agent',
    aim: 'Get one ticket through with its trace, then see whether the agent keeps to what its card declares.',
    steps: (agent) => ['doctor', `ticket "What can you help me with?" --agent ${agent}`, `pipeline ${agent}`],
    checks: ['answers', 'traces', 'scope'],
  },
  {
    title: 'Days 5 to 9: set a baseline that can be believed',
    aim: 'Write the golden set, run it, and label a blind sample so that the judge is measured too.',
    steps: (agent) => [
      `eval ${agent} --golden golden.csv --run-label baseline`,
      'label baseline',
      'calibrate baseline',
    ],
    checks: ['size', 'scored', 'calibrated'],
  },
  {
    title: 'Days 9 to 12: fix, one intent at a time',
    aim: 'Start with the weakest intent. Compare every change with the baseline, and keep each failure as a test.',
    steps: (agent) => [
      `eval ${agent} --golden golden.csv --run-label candidate`,
      'compare baseline candidate',
      'explain baseline candidate',
      'harvest candidate',
    ],
    checks: ['noRegression'],
  },
  {
    title: 'Days 12 to 14: go live and hand over',
    aim: 'Gate the release, sign its evidence, and give the owners the dashboard and the business case.',
    steps: (agent) => [
      `eval ${agent} --golden golden.csv --gate resolution_accuracy=0.8 --run-label release`,
      'seal release',
      'report release --against baseline --format html --out release.html',
      'report release --format roi --tickets 10000 --human-cost 5 --agent-cost 0.5 --wrong-answer-cost 10',
    ],
    checks: ['resolution', 'escalation', 'guardrails', 'sealed'],
  },
];

/** The same agent's other sessions in the work folder, newest first. One that cannot be read is no evidence. */
function siblingsOf(session: Session): { dir: string; header: Header }[] {
  const { header } = session.state;
  return sessionDirs(workDirOf(session)).flatMap((other) => {
    try {
      const found = readHeader(other).header;
      return found.id !== header.id && found.agent.name === header.agent.name ? { dir: other, header: found } : [];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

function onboardingOf(subject: Subject, against: Against | undefined): Onboarding {
  const siblings = siblingsOf(subject.session);
  const newest = (matches: (header: Header) => boolean): Session | undefined => {
    const found = siblings.find(({ header }) => matches(header));
    return found && new Session(found.dir);
  };
  // Another version's results say nothing of this one, though they are what it is compared with.
  const ofThisVersion = (wanted: Header['kind']): Session | undefined =>
    newest(({ kind, agent }) => kind === wanted && agent.version === subject.summary.agent.version);
  const isScope = subject.summary.kind === 'scope';
  const other = ofThisVersion(isScope ? 'golden' : 'scope');
  const tickets = isScope ? other && subjectOf(other) : subject;
  const probes = isScope ? subject.summary : other && summarize(other);
  if (against || !tickets) return { tickets, probes, comparison: against?.comparison };
  const { kind, source, createdAt } = tickets.summary;
  const earlier = newest((run) => run.kind === kind && run.source?.name === source?.name && run.createdAt < createdAt);
  return { tickets, probes, comparison: earlier && compareSessions(earlier, tickets.session) };
}

export function playbookReport(subject: Subject, against?: Against): Block[] {
  const onboarding = onboardingOf(subject, against);
  const { name, target } = subject.session.state.header.agent;
  const phases = PHASES.map((phase) => ({
    ...phase,
    checks: phase.checks.map((check) => EXIT_CHECKS[check](onboarding)),
  }));
  const checks = phases.flatMap((phase) => phase.checks);
  const open = phases.find((phase) => phase.checks.some(({ done }) => !done));
  const { tickets } = onboarding;
  return [
    heading(1, `14-day onboarding playbook: ${subject.provenance.agent}`),
    ...simulationBlocks(subject),
    paragraph(
      { strong: `${checks.filter(({ done }) => done).length} of ${checks.length} exit checks are met.` },
      open ? ` The first open phase is "${open.title}".` : ' The agent is ready to go live.',
      " Each tick comes from this agent's saved sessions; write the playbook again to update them.",
    ),
    ...phases.flatMap(({ title, aim, steps, checks: own }) =>
      section(title, [
        paragraph(aim),
        commands(...steps(quote([target ?? name])).map((step) => `trustdeck ${step}`)),
        { kind: 'checklist', items: own.map(({ done, goal, found }) => ({ done, text: `${goal}: ${found}.` })) },
      ]),
    ),
    ...section('Evidence', [
      ...provenanceBlocks(subject, against?.baseline),
      ...(tickets && tickets !== subject ? [paragraph('The tickets come from:'), ...provenanceBlocks(tickets)] : []),
    ]),
  ];
}
