import { InputError } from '../base/errors.ts';
import { type Provider, checkModelName } from './names.ts';

/** Where a model is served, as the environment says. */
export interface Endpoint {
  provider: Exclude<Provider, 'builtin'>;
  /** The name that the user gave. */
  name: string;
  /** The provider's own name for the model. */
  modelId: string;
  baseUrl: string;
  key: string | undefined;
  keyVariable: string;
  urlVariable: string;
  timeoutMs: number;
}

const PROVIDERS = {
  anthropic: { prefix: 'ANTHROPIC', url: 'https://api.anthropic.com', timeoutSeconds: 120 },
  gemini: { prefix: 'GEMINI', url: 'https://generativelanguage.googleapis.com/v1beta/openai', timeoutSeconds: 120 },
  // A local server may be slow, and may queue calls.
  openai: { prefix: 'OPENAI', url: undefined, timeoutSeconds: 300 },
};

const setting = (variable: string): string | undefined => process.env[variable]?.trim() || undefined;

function unset(name: string, variable: string, example: string): InputError {
  return new InputError(
    `The model ${name} needs ${variable}, which is not set.`,
    `Set it in the environment or in .env (${variable}=${example}), or use the model builtin.`,
  );
}

function timeoutMs(defaultSeconds: number): number {
  const seconds = Number(setting('TRUSTDECK_MODEL_TIMEOUT') ?? defaultSeconds);
  if (seconds > 0 && seconds <= 86_400) return Math.ceil(seconds * 1000);
  throw new InputError('TRUSTDECK_MODEL_TIMEOUT is not a number of seconds.', 'Give one above 0, up to 86400.');
}

export function endpointOf(name: string): Endpoint {
  const provider = checkModelName(name);
  if (provider === 'builtin') {
    throw new InputError('This needs a language model, and builtin is a set of rules.', 'Name another model.');
  }
  const { prefix, url, timeoutSeconds } = PROVIDERS[provider];
  const [keyVariable, urlVariable] = [`${prefix}_API_KEY`, `${prefix}_BASE_URL`];
  const [key, baseUrl] = [setting(keyVariable), setting(urlVariable) ?? url];
  if (baseUrl === undefined) throw unset(name, urlVariable, 'http://localhost:8080/v1');
  if (!/^https?:\/\/[^@?#]+$/i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new InputError(
      `${urlVariable} is not a plain http(s) address.`,
      `Start it with http:// or https://, and put any key in ${keyVariable}.`,
    );
  }
  if (key === undefined && provider !== 'openai') throw unset(name, keyVariable, '…');
  if (key !== undefined && /[^ -~]/.test(key)) {
    throw new InputError(`${keyVariable} holds a character that no key has.`, 'Copy the key again.');
  }
  return {
    provider,
    name,
    modelId: name.replace(/^openai:/, ''),
    baseUrl: baseUrl.replace(/\/+$/, ''),
    key,
    keyVariable,
    urlVariable,
    timeoutMs: timeoutMs(timeoutSeconds),
  };
}
