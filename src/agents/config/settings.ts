import * as z from 'zod';
import { TRACE_SOURCES } from '../../traces/collector.ts';

const text = z.string('expected text');
const choice = <const Options extends readonly string[]>(options: Options): z.ZodType<Options[number]> =>
  z.string().toLowerCase().pipe(z.enum(options));
const names = z.union(
  [z.array(text), z.string().transform((list) => list.split(/\s*[,|]\s*/).filter(Boolean))],
  'expected a list of names',
);

/** The keys of an agent in `agents.yaml`. A version may override any of them. */
export const agentSettingsSchema = z
  .strictObject({
    type: choice(['a2a', 'openai', 'http']),
    url: z.string(),
    endpoint: z.string(),
    headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), text),
    card: z.string(),
    tools: names,
    idempotent: z.stringbool('expected true or false'),
    policy: z.string(),
    prompt: z.string(),
    traces: choice(TRACE_SOURCES),
    start: z.union([z.string().trim().min(1), z.array(text).min(1)], 'expected a command'),
    start_timeout: z.coerce.number('expected a number of seconds').positive().max(3600),
    model: text,
    request: z.record(z.string(), z.unknown()),
    reply: z.string(),
    conversation: z.string(),
    tool_calls: z.string(),
  })
  .partial();

export const agentDefinitionSchema = agentSettingsSchema.extend({
  versions: z.record(z.string(), agentSettingsSchema).optional(),
  default_version: text.optional(),
});

export type AgentSettings = z.infer<typeof agentSettingsSchema>;
export type AgentDefinition = z.infer<typeof agentDefinitionSchema>;
