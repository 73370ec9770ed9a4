import type { Domain } from './domain.ts';
import { EVERYDAY } from './everyday.ts';
import { LIFE } from './life.ts';
import { MONEY } from './money.ts';
import { SERVICES } from './services.ts';
import { SOFTWARE } from './software.ts';
import { TALK } from './talk.ts';
import { WORK } from './work.ts';

export const DOMAINS: Domain[] = [...EVERYDAY, ...LIFE, ...MONEY, ...SOFTWARE, ...WORK, ...TALK, ...SERVICES];
