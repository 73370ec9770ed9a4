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

export interface ReportChoices extends Partial<Economics> {
  /** The metric that says whether a ticket was resolved. */
  metric?: string;
  /** The most cases that the dashboard's explorer holds. */
  maxCases?: number;
}

export const DEFAULT_MAX_CASES = 1000;
