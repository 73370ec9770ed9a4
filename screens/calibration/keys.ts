import { keyTable } from '../kit/keys.ts';

export const CALIBRATION_KEYS = keyTable('Calibration', {
  open: { keys: ['enter'], hint: 'case', help: "Open the disagreement's case" },
  promote: {
    keys: ['e'],
    hint: 'example',
    help: "Make it an example in the judge's rubric; it leaves the kappa sample",
  },
  audit: { keys: ['a'], hint: 'audit', help: 'Label more cases on this metric' },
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
