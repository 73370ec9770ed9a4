import { InputError } from '../../base/errors.ts';
import { registerSecret } from '../../base/secrets.ts';

const HIDDEN = 'REDACTED';
// A credential can go by any name, so only parameters that plainly pick an agent are shown.
const PLAIN_PARAMETER =
  /^((assistant|agent|graph|tenant|app|project|workspace|model)([_-]?(id|name))?|id|name|v|(api[_-]?)?version|lang|locale|env|format)$/i;

const fullUrls = new Map<string, string>();

/** Whether `target` is meant as an address, which `localhost:8000` is too. */
export function looksLikeUrl(target: string): boolean {
  return target.includes('://') || /^([^\s/@]+@)?([\w.-]+|\[[\da-f:]+\]):\d+([/?]|$)/i.test(target);
}

/** Parses an agent's address, and marks the credentials in it as secrets. */
export function parseAgentUrl(text: string): URL {
  const address = text.includes('://') ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url === undefined || !/^https?:$/.test(url.protocol)) {
    const shown = text.replace(/[^/]*\S*@/, '').replace(/\?.*/s, '');
    throw new InputError(`"${shown}" is not an http or https address.`, 'Give one such as http://localhost:8000.');
  }
  registerSecret(url.password || url.username);
  for (const [name, value] of url.searchParams) {
    if (!PLAIN_PARAMETER.test(name)) [value, encodeURIComponent(value)].forEach(registerSecret);
  }
  return url;
}

/** An address as messages show it: no user, password or query. */
export function shownUrl(url: URL): string {
  return `${url.origin}${url.pathname}`;
}

/** An address as a session or a preference keeps it, with each credential blanked. */
export function recordedUrl(text: string): string {
  const url = parseAgentUrl(text);
  const parsed = url.href;
  if (url.username || url.password) Object.assign(url, { username: HIDDEN, password: '' });
  for (const [name, value] of new URLSearchParams(url.search)) {
    if (value === '' && name.length > 16) url.searchParams.delete(name);
    else if (!PLAIN_PARAMETER.test(name)) url.searchParams.set(name, HIDDEN);
  }
  if (url.href === parsed) return text;
  fullUrls.set(url.href, text);
  return url.href;
}

/** Undoes `recordedUrl`, from what this process was given or from AGENT_URL. */
export function restoredUrl(text: string): string {
  if (!new RegExp(`//${HIDDEN}@|=${HIDDEN}(&|$)`).test(text)) return text;
  if (process.env.AGENT_URL?.includes('://')) recordedUrl(process.env.AGENT_URL);
  const full = fullUrls.get(text);
  if (full !== undefined) return full;
  throw new InputError(
    `The credentials in ${text} were not saved.`,
    'Set AGENT_URL to the full address, and run this again.',
  );
}
