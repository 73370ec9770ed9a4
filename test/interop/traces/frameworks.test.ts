import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFile } from '../../../src/imports/import-file.ts';
import { caseRecords } from '../../../src/session/case-record.ts';
import { tempFile, tempFolder } from '../../support/files.ts';
import { pythonWith, run } from '../support/tools.ts';

const PACKAGES = [
  'pydantic-ai-slim==2.85.0',
  'strands-agents==1.72.0',
  'langchain==1.7.1',
  'openinference-instrumentation-langchain==0.1.90',
  'opentelemetry-instrumentation-langchain==0.62.4',
  'opentelemetry-sdk',
];

test.each(['pydantic-ai', 'strands', 'openinference', 'openllmetry'])('the spans of %s are read', (framework) => {
  const python = join(pythonWith('frameworks', PACKAGES), 'python');
  const env = { ...process.env, TRACELOOP_TELEMETRY: 'false', LANGSMITH_TRACING: 'false' };
  const spans = run(python, [join(import.meta.dirname, 'frameworks.py'), framework], { env });
  const session = importFile(tempFile('spans.json', spans), { workDir: tempFolder() });
  // OpenLLMetry records the making of the agent as a trace of its own.
  const replied = [...caseRecords(session)].filter(({ status }) => status !== 'error');
  expect(replied).toMatchObject([
    {
      prompt: 'Refund order 7',
      reply: expect.stringMatching(/^I could not\.\s*$/),
      steps: [
        { kind: 'model', input: 'system: Be fair.\n\nuser: Refund order 7', output: '→ refund({"order":7})' },
        { kind: 'tool', name: 'refund', arguments: { order: 7 }, result: { error: 'too late' }, error: 'too late' },
        { kind: 'model', output: 'I could not.' },
      ],
    },
  ]);
});
