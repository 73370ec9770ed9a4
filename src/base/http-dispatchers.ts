import type { Dispatcher } from 'undici';

// Callers bound their own calls, by a signal or `timeoutMs`.
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, allowH2: false };
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/;
const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];

let direct: Promise<Dispatcher> | undefined;
let proxied: Promise<Dispatcher> | undefined;

/** The connection pools for a URL. undici's files are loaded one by one, as its index brings a whole second fetch. */
export function dispatcherFor({ hostname }: URL): Promise<Dispatcher> {
  if (LOOPBACK.test(hostname) || !PROXY_VARIABLES.some((name) => process.env[name])) {
    return (direct ??= import('undici/lib/dispatcher/agent.js').then(({ default: Agent }) => new Agent(OPTIONS)));
  }
  return (proxied ??= import('undici/lib/dispatcher/env-http-proxy-agent.js').then(
    // Many proxies refuse a tunnel to any port but 443, so plain HTTP goes to them as a plain request.
    ({ default: ProxyAgent }) => new ProxyAgent({ ...OPTIONS, proxyTunnel: false }),
  ));
}
