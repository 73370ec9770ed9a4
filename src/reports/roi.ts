import { type Cell, isRegression } from '../analysis/compare/comparison.ts';
import { cellName, pStatement } from '../analysis/compare/wording.ts';
import { count, dollars, percent, rateWithInterval } from '../base/wording.ts';
import type { Against } from './comparison-blocks.ts';
import { type Block, type Text, heading, list, paragraph, section, table } from './document.ts';
import { type Economics, INPUTS, INPUT_NAMES, type ReportChoices } from './formats.ts';
import { type Endings, breakEven, endingsOf, monthlySaving, noResolutionRate, resolutionMetric } from './savings.ts';
import { type Subject, provenanceBlocks, simulationBlocks } from './subject.ts';

const whole = (amount: number): string => Math.round(amount).toLocaleString('en-US');
const money = (amount: number): string => `${Math.round(amount) < 0 ? '-' : ''}$${whole(Math.abs(amount))}`;

export const givesEconomics = (choices: ReportChoices): boolean =>
  INPUT_NAMES.some((name) => choices[name] !== undefined);

function economicsOf(choices: ReportChoices): Economics {
  const given = (name: keyof Economics): number => choices[name] ?? INPUTS[name].example;
  return {
    tickets: given('tickets'),
    humanCost: given('humanCost'),
    agentCost: given('agentCost'),
    wrongAnswerCost: given('wrongAnswerCost'),
  };
}

function inputTable(costs: Economics, choices: ReportChoices): Block {
  const rows = INPUT_NAMES.map((name): Text[] => [
    INPUTS[name].title,
    name === 'tickets' ? whole(costs[name]) : dollars(costs[name]),
    choices[name] === undefined ? ['an example: set ', { code: INPUTS[name].flag }] : 'given',
  ]);
  return table(['Input', 'Value', 'Source'], rows);
}

function endingTable({ tickets, humanCost, agentCost, wrongAnswerCost }: Economics, endings: Endings): Block {
  const kinds = [
    ['Resolved by the agent', endings.resolved, agentCost],
    ['Handed to a person', endings.handedOver, agentCost + humanCost],
    ['Answered wrongly, then redone by a person', endings.wrong, agentCost + humanCost + wrongAnswerCost],
  ] as const;
  const total = kinds.reduce((sum, [, { rate }, each]) => sum + tickets * rate * each, 0);
  return table(
    ['Tickets', 'Share (95%)', 'A month', 'Each costs', 'Cost a month'],
    [
      ...kinds.map(([title, { rate, interval }, each]) => [
        title,
        rateWithInterval(rate, interval),
        whole(tickets * rate),
        dollars(each),
        money(tickets * rate * each),
      ]),
      [{ strong: 'With the agent' }, '', whole(tickets), '', { strong: money(total) }],
      [{ strong: 'People alone' }, '', whole(tickets), dollars(humanCost), { strong: money(tickets * humanCost) }],
    ],
  );
}

function cautions({ standing, summary }: Subject, metric: string, costs: Economics, endings: Endings): string[] {
  const { resolved, wrong, handedOver, n, missing } = endings;
  const known = n / (n + missing);
  const worst = monthlySaving(costs, resolved.rate * known, wrong.rate * known + 1 - known);
  const corrected = standing.metrics[metric]?.corrected.rate ?? null;
  const bias = (corrected ?? 0) - (summary.metrics[metric]?.rate ?? 0);
  const shift = Math.max(-resolved.rate, Math.min(wrong.rate, bias));
  const needed = breakEven(costs, handedOver.rate);
  return [
    needed <= 1 - handedOver.rate
      ? `The agent breaks even when it resolves ${percent(needed)} of tickets alone, with handovers as they are.`
      : 'At these costs and this share of handovers, no resolution rate would pay for the agent.',
    ...(missing > 0
      ? [
          `The shares leave out ${count(missing, 'case')} with no score. If all were wrong, the saving is ${money(worst)}.`,
        ]
      : []),
    corrected === null
      ? `The judge is uncalibrated on ${metric}, and the interval does not cover its mistakes.`
      : `Audit labels put the true rate at ${percent(corrected)}, where the saving is ` +
        `${money(monthlySaving(costs, resolved.rate + shift, wrong.rate - shift))}.`,
    'These cases are taken to be like real traffic. A set that is rich in hard cases understates the saving.',
  ];
}

function changeBlocks({ comparison }: Against, metric: string, costs: Economics): Block[] {
  const overall = comparison.overall.find((cell) => cell.metric === metric);
  if (!overall) return [paragraph(`No case is scored on ${metric} in both sessions.`)];
  const row = (cell: Cell): string[] => {
    const tickets = (costs.tickets * cell.n) / overall.n;
    const worth = (change: number): string => money(tickets * change * (costs.humanCost + costs.wrongAnswerCost));
    return [
      cellName(cell),
      whole(tickets * cell.difference),
      `${worth(cell.difference)} (${cell.interval.map(worth).join(' to ')})`,
      `${cell.significant ? 'yes' : 'no'}, ${pStatement(cell.p)}`,
    ];
  };
  const regressed = comparison.slices.filter((cell) => cell.metric === metric && isRegression(cell));
  return [
    paragraph(`Against ${comparison.baseline.name}, pricing each ticket that changed as resolved or wrong:`),
    table(['Change', 'Resolved a month', 'Saving a month (95%)', 'Significant'], [overall, ...regressed].map(row)),
  ];
}

/** The write-up without its title and evidence, with headings of the given level. */
export function roiBlocks(
  subject: Subject,
  choices: ReportChoices,
  against: Against | undefined,
  level: 2 | 3,
): Block[] {
  const { summary, session } = subject;
  const metric = resolutionMetric(summary, choices.metric);
  if (metric === undefined) throw noResolutionRate(summary, choices.metric);
  const costs = economicsOf(choices);
  const endings = endingsOf(session.state, metric);
  const { resolved, wrong } = endings;
  const saving = monthlySaving(costs, resolved.rate, wrong.rate);
  // Both shares at their bad ends, then both at their good ends.
  const range = [
    monthlySaving(costs, resolved.interval[0], wrong.interval[1]),
    monthlySaving(costs, resolved.interval[1], wrong.interval[0]),
  ];
  const { rate = null, interval = null } = summary.metrics[metric] ?? {};
  const isExample = INPUT_NAMES.some((name) => choices[name] === undefined);
  return [
    paragraph(
      `The agent ${saving < 0 ? 'loses' : 'saves'} `,
      { strong: `${money(Math.abs(saving))} a month` },
      ` against people alone. The 95% interval of the saving is ${range.map(money).join(' to ')}.`,
      ` It rests on a measured ${metric} of ${rateWithInterval(rate, interval)} over ${count(endings.n, 'case')}`,
      isExample ? ', and on example inputs that you should replace with your own.' : '.',
    ),
    ...section('Inputs', [inputTable(costs, choices)], level),
    ...section('Where the tickets go', [endingTable(costs, endings)], level),
    ...section('What could change it', [list(cautions(subject, metric, costs, endings))], level),
    ...section('What the change is worth', against ? changeBlocks(against, metric, costs) : [], level),
  ];
}

export function roiReport(subject: Subject, choices: ReportChoices, against?: Against): Block[] {
  return [
    heading(1, `Return on investment: ${subject.provenance.agent}`),
    ...simulationBlocks(subject, against?.baseline),
    ...roiBlocks(subject, choices, against, 2),
    ...section('Evidence', provenanceBlocks(subject, against?.baseline)),
  ];
}
