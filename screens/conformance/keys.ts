import { keyTable } from '../kit/keys.ts';

export const CONFORMANCE_KEYS = keyTable('Conformance', {
  failures: { keys: ['f'], hint: 'failures', help: 'Show only the vectors that failed, or all again' },
  verifier: { keys: ['v'], hint: 'verifier', help: "Test a verifier's command; leave it empty for Trustdeck's own" },
  corpus: { keys: ['c'], hint: 'corpus', help: 'Choose a corpus' },
  runtime: { keys: ['a'], hint: 'adapter', help: "Test a runtime's adapter on writes whose replies get lost" },
  again: { keys: ['r'], hint: 'run again', help: 'Run again, as after mending the verifier' },
  filter: { keys: ['/'], hint: 'filter', help: 'Narrow the list by id, answer or reason; ! negates' },
  open: { keys: ['enter'], hint: 'file', help: "Open the vector's file in the pager" },
  focus: { keys: ['tab'], help: 'Move between the list and the details' },
  copy: { keys: ['y'], help: "Copy the path of the vector's file" },
});

export const CORPUS_KEYS = keyTable('Choosing a corpus', {
  choose: { keys: ['enter'], hint: 'run', help: 'Run this corpus' },
  folder: { keys: ['o'], hint: 'folder', help: 'Run the corpus in a folder' },
});
