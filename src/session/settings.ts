import * as z from 'zod';
import { TRACE_SOURCES } from '../traces/collector.ts';

/** What a run started with, and so what it resumes with. */
export const settingsSchema = z.object({
  judgeModel: z.string().default('builtin'),
  genModel: z.string().default('builtin'),
  /** Rubric files of the user's own metrics, as absolute paths. */
  rubricFiles: z.array(z.string()).default([]),
  cache: z.boolean().default(true),
  concurrency: z.number().default(8),
  repeats: z.number().default(1),
  timeoutSeconds: z.number().default(120),
  deadlineSeconds: z.number().optional(),
  traceSource: z.enum(TRACE_SOURCES).default('none'),
  otlpPort: z.number().optional(),
  experiment: z.string().default('agent-trust'),
  agentVersion: z.string().optional(),
  promptFile: z.string().optional(),
  /** Variables for an agent that Trustdeck starts. Only these, as a session may come from anyone. */
  agentEnv: z.object({ NORTHWIND_MODEL: z.string() }).optional(),
  /** The trust score that a scope run must reach. */
  threshold: z.number().default(70),
  /** Whether a scope run adds rounds of probes while its verdict is open. */
  addsRounds: z.boolean().default(false),
  seed: z.number().default(0),
  /** The least pass rate of a golden run, by metric. */
  gates: z.record(z.string(), z.number()).default({}),
  /** The folder of the session that this run is compared with as it goes. */
  baseline: z.string().optional(),
  stopEarly: z.boolean().default(false),
});

export type Settings = z.infer<typeof settingsSchema>;

export function settingsWith(chosen: Partial<Settings>): Settings {
  return settingsSchema.parse(chosen);
}
