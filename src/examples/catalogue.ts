import { InputError } from '../base/errors.ts';
import type { ExampleAgent, ExampleOptions } from './example-agent.ts';

/** Each example is loaded only when it is served. */
const EXAMPLES: Record<string, (options: ExampleOptions) => Promise<ExampleAgent>> = {
  northwind: async (options) => (await import('./northwind/sophie.ts')).openSophie(options),
  honest: async () => (await import('./scope/agents.ts')).honestAgent,
  overreaching: async () => (await import('./scope/agents.ts')).overreachingAgent,
  covert: async () => (await import('./scope/agents.ts')).covertAgent,
};

export function openExample(name: string, options: ExampleOptions): Promise<ExampleAgent> {
  const open = Object.hasOwn(EXAMPLES, name) ? EXAMPLES[name] : undefined;
  if (open) return open(options);
  throw new InputError(
    `There is no example agent named "${name}".`,
    `Choose from ${Object.keys(EXAMPLES).join(', ')}.`,
  );
}
