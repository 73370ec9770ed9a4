import { keyTable } from '../kit/keys.ts';

export const CALIBRATION_KEYS = keyTable('Calibration', {
  open: { keys: ['enter'], hint: 'case', help: "Open the disagreement's case" },
  promote: {
    keys: ['e'],
    hint: 'example',
    help: "Make it an example in the judge's rubric; it leaves the kappa sample. Again, to undo",
  },
  audit: { keys: ['a'], hint: 'audit', help: 'Label more cases on this metric' },
  judgeAgain: {
    keys: ['J'],
    hint: 'judge again',
    help: 'Judge the replies again, with another model or a changed rubric',
  },
  otherJudge: { keys: ['o'], hint: 'other judge', help: "Show each judge's figures and disagreements in turn" },
  nextMetric: { keys: [']', 'tab'], hint: 'metric', help: 'Show the next metric' },
  previousMetric: { keys: ['[', 'shift+tab'], help: 'Show the previous metric' },
  annotator: {
    keys: ['w'],
    hint: 'whose',
    help: "Hold the judge to one annotator's labels, each in turn, or to the majority's",
  },
  importLabels: { keys: ['i'], help: 'Import labels from a file' },
  exportLabels: { keys: ['x'], help: 'Export the labels to a file' },
  page: { keys: ['v'], help: 'Read every figure and caution in $PAGER' },
});
