import { InfrastructureError, messageOf } from '../../base/errors.ts';
import { shownUrl } from '../config/agent-url.ts';
import { AgentCallError } from '../connection.ts';
import type { Access } from '../http/access.ts';
import { HttpStatusError } from '../http/failures.ts';
import { requestAgent } from '../http/request.ts';
import { MAX_CARD_MIB } from '../limits.ts';
import { type ParsedCard, parseCard } from './parse-card.ts';

const CARD_PATHS = ['/.well-known/agent-card.json', '/.well-known/agent.json'];
const NO_CARD_ADVICE =
  'Give the agent\'s base URL or its card\'s own URL. For an agent that does not speak A2A, set "type" in agents.yaml.';

/** Under the given path; then the URL itself, as it may be the card's; then the host's root, as it may be the endpoint. */
function placesFor(url: URL): URL[] {
  if (url.pathname.endsWith('.json')) return [url];
  const under = (base: string): URL[] =>
    CARD_PATHS.map((path) => Object.assign(new URL(url), { pathname: base + path }));
  const base = url.pathname.replace(/\/+$/, '');
  return base === '' ? [...under(''), url] : [...under(base), url, ...under('')];
}

function refusal(error: unknown, place: URL): InfrastructureError {
  if (error instanceof HttpStatusError && [401, 403].includes(error.status)) {
    return new InfrastructureError(
      `${shownUrl(place)} refused access (HTTP ${error.status}).`,
      'Check the agent\'s credentials in agents.yaml, as in headers: { Authorization: "Bearer ${MY_TOKEN}" }.',
    );
  }
  if (error instanceof AgentCallError && error.kind === 'unreachable') {
    return new InfrastructureError(error.message, 'Check that the agent is running, and that its address is right.');
  }
  if (error instanceof AgentCallError) {
    return new InfrastructureError(`Cannot read a card at ${shownUrl(place)}. ${error.message}`, NO_CARD_ADVICE);
  }
  return new InfrastructureError(messageOf(error), NO_CARD_ADVICE);
}

/** Finds and reads the card of the A2A agent at `url`. */
export async function fetchCard(url: URL, access: Access, timeoutSeconds: number): Promise<ParsedCard> {
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const request = {
    method: 'GET',
    headers: { accept: 'application/json', 'A2A-Version': '1.0' },
    signal,
    limitMib: MAX_CARD_MIB,
  };
  const places = placesFor(url);
  let firstFault: InfrastructureError | undefined;
  for (const place of places) {
    try {
      const parsed = parseCard(await (await requestAgent(place, request, access)).text(), shownUrl(place));
      if (places.indexOf(place) > 2) {
        parsed.warnings.push(`There is no card under ${shownUrl(url)}, so the one at ${shownUrl(place)} is used.`);
      }
      return parsed;
    } catch (error) {
      if (signal.aborted) {
        throw new InfrastructureError(
          `${shownUrl(place)} sent no card within ${timeoutSeconds} s.`,
          'Check that the agent is healthy, and that its address is right.',
        );
      }
      if (error instanceof AgentCallError && error.kind === 'unreachable') throw refusal(error, place);
      if (!(error instanceof HttpStatusError && [404, 405].includes(error.status)))
        firstFault ??= refusal(error, place);
    }
  }
  throw (
    firstFault ??
    new InfrastructureError(
      `There is no agent card at ${places.slice(0, 2).map(shownUrl).join(' or ')}.`,
      NO_CARD_ADVICE,
    )
  );
}
