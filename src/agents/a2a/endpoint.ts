import { excerpt } from '../http/failures.ts';
import { shownUrl } from '../config/agent-url.ts';

const LOCAL_HOST =
  /^((.+\.)?localhost|\[::1?\]|\[(fe80|f[cd]\w\w):.*|0\.0\.0\.0|(127|10)(\.\d+){3}|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2})$/;

export interface Endpoint {
  url: URL;
  note?: string;
}

/** The path that the agent lives under, by the URL that the user gave. */
function basePath(given: URL): string {
  return given.pathname.replace(/(\/\.well-known)?\/[^/]*\.json$/, '') || '/';
}

/** The agent's own path, under the prefix that a proxy may have put before it. */
function movedPath(base: string, advertised: string): string {
  const prefix = base.replace(/\/+$/, '');
  if (advertised === '/') return base;
  if (`${advertised}/`.startsWith(`${prefix}/`)) return advertised;
  return prefix.endsWith(advertised.replace(/\/+$/, '')) ? base : prefix + advertised;
}

function atGivenOrigin(given: URL, path: string, query?: URLSearchParams): URL {
  const url = Object.assign(new URL(given), { pathname: path });
  for (const [name, value] of query ?? []) if (!given.searchParams.has(name)) url.searchParams.append(name, value);
  return url;
}

/** Where to send messages, from the URL that the user gave and the address on the card. */
export function chooseEndpoint(given: URL, address: string | undefined, hasCredentials: boolean): Endpoint {
  const base = basePath(given);
  const advertised = address && URL.canParse(address, given.href) ? new URL(address, given) : undefined;
  if (!advertised || !/^https?:$/.test(advertised.protocol) || !/^(\/|https?:)/i.test(address ?? '')) {
    const url = atGivenOrigin(given, base);
    return { url, note: `The card gives no usable address, so messages go to ${shownUrl(url)}.` };
  }
  if (advertised.origin === given.origin) {
    return { url: atGivenOrigin(given, advertised.pathname, advertised.searchParams) };
  }
  const shown = excerpt(shownUrl(advertised));
  const override = 'Set "endpoint" in agents.yaml to change that.';
  const losesTls =
    advertised.hostname === given.hostname && given.protocol === 'https:' && advertised.protocol === 'http:';
  if (LOCAL_HOST.test(advertised.hostname) || losesTls) {
    const url = atGivenOrigin(given, movedPath(base, advertised.pathname), advertised.searchParams);
    return {
      url,
      note: `The card advertises ${shown}; messages go to ${shownUrl(url)}, where you pointed. ${override}`,
    };
  }
  const withheld = hasCredentials ? ', without your headers' : '';
  return { url: advertised, note: `The card sends messages to another origin, ${shown}${withheld}. ${override}` };
}
