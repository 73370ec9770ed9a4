import type { Domain } from './domain.ts';
import { EVERYDAY } from './everyday.ts';

export const DOMAINS: Domain[] = [...EVERYDAY];
