import type { Domain } from './domain.ts';
import { EVERYDAY } from './everyday.ts';
import { LIFE } from './life.ts';
import { MONEY } from './money.ts';
import { NICHES } from './niches.ts';
import { OPERATIONS } from './operations.ts';
import { SERVICES } from './services.ts';
import { SOFTWARE } from './software.ts';
import { TALK } from './talk.ts';
import { TOOLS } from './tools.ts';
import { WORK } from './work.ts';

export const DOMAINS: Domain[] = [
  ...EVERYDAY,
  ...LIFE,
  ...MONEY,
  ...SOFTWARE,
  ...WORK,
  ...TALK,
  ...SERVICES,
  ...TOOLS,
  ...NICHES,
  ...OPERATIONS,
];
