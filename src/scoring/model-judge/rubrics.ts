import { METRICS } from '../metrics.ts';
import { type RubricExample, rubricExamples } from './examples.ts';
import { readRubricFiles } from './rubric-files.ts';
import { type Rubric, STANDARD_RUBRICS } from './standard-rubrics.ts';

export interface RubricWithExamples extends Rubric {
  examples: RubricExample[];
}

export interface RubricSources {
  rubricFiles: readonly string[];
  workDir: string;
}

/** Every judged metric's rubric, by metric: ours, as users' files may reword them, and then their own by name. */
export function rubricsFor({ rubricFiles, workDir }: RubricSources): Map<string, RubricWithExamples> {
  const examples = rubricExamples(workDir);
  const written = readRubricFiles(rubricFiles).sort((a, b) => (a.metric < b.metric ? -1 : 1));
  return new Map(
    [...STANDARD_RUBRICS, ...written].map((rubric) => [
      rubric.metric,
      { ...rubric, examples: examples.filter(({ metric }) => metric === rubric.metric) },
    ]),
  );
}

export function userMetricsOf(rubrics: ReadonlyMap<string, Rubric>): string[] {
  return [...rubrics.keys()].filter((metric) => !METRICS.includes(metric));
}
