/** Each kind of report, with the end of its file's name. */
export const REPORT_FORMATS = {
  html: { title: 'offline dashboard', suffix: '.html' },
  md: { title: 'incident report', suffix: '.md' },
  junit: { title: 'JUnit results, for CI', suffix: '.xml' },
  csv: { title: 'a row for each case', suffix: '.csv' },
  roi: { title: 'return on investment', suffix: '-roi.md' },
  playbook: { title: '14-day onboarding playbook', suffix: '-playbook.md' },
} as const;

export type ReportFormat = keyof typeof REPORT_FORMATS;
export const FORMAT_NAMES = Object.keys(REPORT_FORMATS) as ReportFormat[];

/** What the user knows of their own business. Money is in dollars. */
export interface Economics {
  /** A month. */
  tickets: number;
  /** Of a ticket that a person handles. */
  humanCost: number;
  /** Of a ticket that the agent takes, however it ends. */
  agentCost: number;
  /** Of a wrong answer, beyond the person who must then take the ticket. */
  wrongAnswerCost: number;
}

export const INPUTS: Record<keyof Economics, { title: string; flag: string; example: number }> = {
  tickets: { title: 'Tickets a month', flag: '--tickets', example: 10_000 },
  humanCost: { title: 'A ticket handled by a person', flag: '--human-cost', example: 5 },
  agentCost: { title: 'A ticket taken by the agent', flag: '--agent-cost', example: 0.5 },
  wrongAnswerCost: { title: 'The harm of a wrong answer', flag: '--wrong-answer-cost', example: 10 },
};
export const INPUT_NAMES = Object.keys(INPUTS) as (keyof Economics)[];

export interface ReportChoices extends Partial<Economics> {
  /** The metric that says whether a ticket was resolved. */
  metric?: string;
  /** The most cases that the dashboard's explorer holds. */
  maxCases?: number;
}

export const DEFAULT_MAX_CASES = 1000;
