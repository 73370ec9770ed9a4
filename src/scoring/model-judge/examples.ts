// Labelled replies that the judge is shown beside a rubric. Each is a file of its own, so that teammates' examples
// merge in git and one is withdrawn by deleting it.
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { turnSchema } from '../../agents/reply.ts';
import { InfrastructureError, InputError, messageOf } from '../../base/errors.ts';
import { safeFileName } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { readTextFile } from '../../base/text-file.ts';
import { count } from '../../base/wording.ts';

// Every example is sent with every case.
const MOST_EXAMPLES_A_METRIC = 20;
const LONGEST_EXAMPLE = 20_000;

const exampleSchema = z.object({
  metric: z.string(),
  /** The option that the person chose. */
  label: z.string(),
  note: z.string().optional(),
  replyDigest: z.string(),
  turns: z.array(turnSchema),
});
export type RubricExample = z.infer<typeof exampleSchema>;
type ExampleRef = Pick<RubricExample, 'metric' | 'replyDigest'>;

const examplesFolder = (workDir: string): string => resolve(workDir, 'rubric-examples');

function examplePath(workDir: string, { metric, replyDigest }: ExampleRef): string {
  return join(examplesFolder(workDir), `${safeFileName(metric)}-${safeFileName(replyDigest)}.json`);
}

function readExample(path: string): RubricExample {
  const text = readTextFile(path, 1);
  try {
    return exampleSchema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? `check "${error.issues[0]?.path.join('.')}"` : messageOf(error);
    throw new InputError(`${path} is not a rubric example (${cause}).`, 'Correct the file, or delete it.');
  }
}

export function rubricExamples(workDir: string): RubricExample[] {
  const folder = examplesFolder(workDir);
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder).filter((name) => /^[^.].*\.json$/.test(name));
  return names.sort().map((name) => readExample(join(folder, name)));
}

/** Saves an example, in place of any for the same metric and reply, and gives its file. The rubric version changes. */
export function addRubricExample(workDir: string, example: RubricExample): string {
  const { metric, replyDigest } = example;
  const folder = examplesFolder(workDir);
  const others = rubricExamples(workDir).filter((each) => each.metric === metric && each.replyDigest !== replyDigest);
  if (others.length >= MOST_EXAMPLES_A_METRIC) {
    throw new InputError(`${metric} has its limit of ${MOST_EXAMPLES_A_METRIC} examples.`, `Delete one in ${folder}.`);
  }
  const text = redact(JSON.stringify(exampleSchema.parse(example), undefined, 2));
  if (text.length > LONGEST_EXAMPLE) {
    throw new InputError(`An example holds at most ${count(LONGEST_EXAMPLE, 'character')}.`, 'Choose a shorter reply.');
  }
  const path = examplePath(workDir, example);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileAtomic.sync(path, `${text}\n`);
  } catch (error) {
    throw new InfrastructureError(`Cannot write ${path}: ${messageOf(error)}`, 'Check its permissions and free space.');
  }
  return path;
}

export function removeRubricExample(workDir: string, example: ExampleRef): void {
  rmSync(examplePath(workDir, example), { force: true });
}
