import { endpointOf } from './endpoint.ts';
import type { Model } from './model.ts';

/** Checks the name and its settings, and loads that provider's code alone. It makes no call. */
export async function openModel(name: string): Promise<Model> {
  const endpoint = endpointOf(name);
  if (endpoint.provider === 'anthropic') return (await import('./anthropic.ts')).anthropicModel(endpoint);
  return (await import('./openai-compatible.ts')).openAiCompatibleModel(endpoint);
}
