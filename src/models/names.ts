import { InputError } from '../base/errors.ts';

export type Provider = 'anthropic' | 'gemini' | 'openai' | 'builtin';

export function defaultModelName(): string {
  return process.env.ANTHROPIC_API_KEY?.trim() ? 'claude-haiku-4-5' : 'builtin';
}

/** Who serves the model. It throws where the name fits none of them. */
export function checkModelName(name: string): Provider {
  if (name === 'builtin') return 'builtin';
  if (/^claude-\S+$/.test(name)) return 'anthropic';
  if (/^gemini-\S+$/.test(name)) return 'gemini';
  if (/^openai:\S/.test(name)) return 'openai';
  throw new InputError(
    `"${name}" is not a model's name.`,
    'Use claude-<model>, gemini-<model>, openai:<model> (any server at OPENAI_BASE_URL) or builtin.',
  );
}
