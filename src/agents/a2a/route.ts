import { type CardInterface, type Dialect, isSpoken } from '../cards/interfaces.ts';
import type { Access } from '../http/access.ts';
import type { LocatedAgent } from '../locate.ts';
import { chooseEndpoint } from './endpoint.ts';

/** Where and how an A2A agent is called. */
export interface Route {
  url: URL;
  binding: string;
  dialect: Dialect;
  tenant: string | undefined;
  access: Access;
  notes: string[];
}

/** The card's first interface that we speak, if it has one. */
export function routeTo({ url, endpoint, access }: LocatedAgent, interfaces: CardInterface[]): Route | undefined {
  const spoken = interfaces.filter(isSpoken);
  const chosen = spoken.find((candidate) => candidate.url === endpoint?.href) ?? spoken[0];
  if (!chosen) return undefined;
  if (endpoint) return { ...chosen, url: endpoint, access, notes: [] };
  const found = chooseEndpoint(url, chosen.url, Object.keys(access.headers).length > 0);
  return { ...chosen, url: found.url, access, notes: found.note ? [found.note] : [] };
}
