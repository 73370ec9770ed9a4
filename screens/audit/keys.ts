import { keyTable } from '../kit/keys.ts';

export const AUDIT_KEYS = keyTable('Audit', {
  pass: { keys: ['p'], help: 'Label it a pass, and draw the next case' },
  fail: { keys: ['f'], help: 'Label it a fail, and draw the next case' },
  option: { keys: ['1', '2', '3', '4'], help: 'Pick a level of tone or a behaviour, and draw the next case' },
  skip: { keys: ['s'], hint: 'skip', help: 'Skip a case that you cannot decide; skips are counted' },
  earlier: { keys: ['b', 'u', 'left'], hint: 'previous', help: 'Go back a case, to read or change it' },
  later: { keys: ['right', 'enter'], hint: 'next', help: 'Go forward again' },
  page: { keys: ['v'], help: 'Read the whole case in $PAGER' },
  rubric: { keys: ['r'], hint: 'rubric', help: 'Show or hide the rubric' },
  trace: { keys: ['t'], hint: 'trace', help: "Open the trace, without the judge's marks" },
  calibration: { keys: ['c'], hint: 'kappa', help: 'Open the calibration' },
  note: { keys: ['n'], hint: 'note', help: 'Write a note on this case' },
  nextMetric: { keys: [']', 'tab'], hint: 'metric', help: 'Audit the next metric' },
  previousMetric: { keys: ['[', 'shift+tab'], help: 'Audit the previous metric' },
  more: { keys: ['space'], help: 'Read on, a page at a time' },
  secondOpinion: { keys: ['o'], help: 'Switch between fresh cases and second opinions on those of others' },
  annotator: { keys: ['A'], help: 'Change the name that goes on your labels' },
});
