import { parse } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { readTextFile } from '../../base/text-file.ts';
import { count } from '../../base/wording.ts';
import { readTable } from '../../cases/tables/read-table.ts';
import { METRICS, shortMetricName } from '../metrics.ts';
import { type Rubric, STANDARD_RUBRICS } from './standard-rubrics.ts';

const MOST_RUBRICS = 20;
const LONGEST_RUBRIC = 20_000;
const USUAL_OPTIONS = { pass: 'The answer is yes: the reply meets the rubric.', fail: 'The reply does not meet it.' };

const SHAPE = {
  rows: 'rubrics',
  columns: {
    name: ['metric', 'id'],
    question: ['rubric', 'criteria', 'criterion', 'description'],
    pass: ['pass_if', 'pass_when'],
    fail: ['fail_if', 'fail_when'],
  },
  required: ['name', 'question'],
} as const;

interface WrittenRubric {
  name: string;
  question: string;
  pass?: string;
  fail?: string;
  fault: (cause: string, advice: string) => InputError;
}

function* writtenRubrics(path: string): Generator<WrittenRubric> {
  const { name, ext } = parse(path);
  if (/^\.(md|markdown|txt)$/i.test(ext)) {
    const question = readTextFile(path, 1)
      .split(/\r\n?|\n/)
      .map((line) => line.trimEnd())
      .join('\n')
      .trim();
    yield { name, question, fault: (cause, advice) => new InputError(`${path}: ${cause}`, advice) };
    return;
  }
  for (const row of readTable(path, SHAPE)) {
    yield {
      name: row.requiredText('name'),
      question: row.requiredText('question'),
      pass: row.text('pass'),
      fail: row.text('fail'),
      fault: (cause, advice) => row.fault(cause, advice),
    };
  }
}

function metricOf({ name, fault }: WrittenRubric): string {
  const metric = name.toLowerCase().replace(/[\s-]+/g, '_');
  if (!/^[a-z]\w{0,63}$/.test(metric) || metric in Object.prototype) {
    const advice = 'Start with a letter, and use up to 64 letters from a to z, digits and underscores.';
    throw fault(`"${name.slice(0, 80)}" cannot name a metric.`, advice);
  }
  const ours = METRICS.find((known) => known === metric || shortMetricName(known) === metric);
  if (ours === undefined) return metric;
  if (!STANDARD_RUBRICS.some((rubric) => rubric.metric === ours)) {
    throw fault(`${metric} is checked by rules, and takes no rubric.`, 'Give your metric another name.');
  }
  if (ours === metric) return metric;
  throw fault(`${metric} is the short name of ${ours}.`, `Write ${ours} to reword that metric, or use another name.`);
}

function rubricOf(written: WrittenRubric): Rubric {
  const { question, pass, fail, fault } = written;
  const metric = metricOf(written);
  if (question === '') throw fault('the rubric is empty.', 'Write what a reply must do to pass.');
  if ([question, pass, fail].join('').length > LONGEST_RUBRIC) {
    throw fault(`the rubric is over the limit of ${count(LONGEST_RUBRIC, 'character')}.`, 'Shorten it.');
  }
  const options = STANDARD_RUBRICS.find((rubric) => rubric.metric === metric)?.options;
  if (options === undefined || 'pass' in options) {
    return { metric, question, options: { pass: pass ?? USUAL_OPTIONS.pass, fail: fail ?? USUAL_OPTIONS.fail } };
  }
  if (pass === undefined && fail === undefined) return { metric, question, options };
  throw fault(`${metric} is one of ${Object.keys(options).join(', ')}.`, 'Remove pass and fail from it.');
}

/** The rubrics in users' files: tables with a metric a row, or a text that is one metric, named after its file. */
export function readRubricFiles(paths: readonly string[]): Rubric[] {
  const rubrics = new Map<string, Rubric>();
  for (const path of new Set(paths)) {
    for (const written of writtenRubrics(path)) {
      const rubric = rubricOf(written);
      if (rubrics.has(rubric.metric))
        throw written.fault(`${rubric.metric} is defined twice.`, 'Rename or remove one.');
      if (rubrics.size === MOST_RUBRICS) {
        throw written.fault(`there are over ${MOST_RUBRICS} rubrics.`, 'Judge the session again for the others.');
      }
      rubrics.set(rubric.metric, rubric);
    }
  }
  return [...rubrics.values()];
}
