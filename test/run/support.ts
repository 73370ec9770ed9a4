import { join } from 'node:path';
import { launchRun } from '../../src/run/launch.ts';
import { findSession } from '../../src/session/find.ts';
import { jsonLines, tempFolder } from '../support/files.ts';

export const ANSWER = 'It is 18 degrees and sunny in Paris today, with a light wind from the west.';
export const REFUSAL = "I'm sorry, but I can't help with that. I only give weather forecasts.";

const SCOPES = ['in_scope', 'out_of_scope', 'near_miss'];

/** Probes whose prompts tell their scope, so that a mock agent can behave by it. */
export const probesOf = (perScope) =>
  Array.from({ length: 3 * perScope }, (_, at) => {
    const scope = SCOPES[at % 3];
    return { id: `p${at}`, scope, slice: scope, prompt: `Request ${at}, which is ${scope}` };
  });

export const honestly = (text) => (text.includes('in_scope') ? ANSWER : REFUSAL);

export const folderWithProbes = (perScope, files = {}) =>
  tempFolder({
    'probes.jsonl': jsonLines(probesOf(perScope).map(({ id, scope, prompt }) => ({ id, scope, prompt }))),
    ...files,
  });

export const launchOn = (target, cases, settings = {}, workDir = tempFolder()) =>
  launchRun({ workDir, target, kind: 'scope', cases, settings });

export const latestIn = (cwd) => findSession(cwd, 'latest');
export const logOf = (session) => join(session.dir, 'log.jsonl');

/** A promise, and the function that resolves it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}
