import { userInfo } from 'node:os';
import Conf from 'conf';
import * as z from 'zod';
import { userFolder } from './locations.ts';

const preferencesSchema = z
  .object({ annotator: z.string(), lastAgent: z.string(), judgeModel: z.string(), genModel: z.string() })
  .partial();
export type Preferences = z.infer<typeof preferencesSchema>;

function store(): Conf {
  return new Conf({ cwd: userFolder('config'), configName: 'preferences', clearInvalidConfig: true });
}

export function readPreferences(): Preferences {
  return preferencesSchema.catch({}).parse(store().store);
}

/** A preference that is given as undefined is forgotten. */
export function savePreferences(changes: Preferences): void {
  const kept = store();
  kept.store = { ...kept.store, ...changes };
}

/** Whose name goes on a label. */
export function annotatorName(): string {
  return process.env.TRUSTDECK_ANNOTATOR ?? readPreferences().annotator ?? userInfo().username;
}
