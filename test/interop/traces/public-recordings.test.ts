import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { importFile } from '../../../src/imports/import-file.ts';
import { stepsOf } from '../../../src/traces/trace.ts';
import { trustdeck } from '../../support/cli.ts';
import { tempFolder } from '../../support/files.ts';
import { PUBLIC_DATA } from '../support/tools.ts';

const detailsOf = (path) => {
  const session = importFile(path, { workDir: tempFolder() });
  return session.state.rows.map((row) => session.detail(row));
};

describe.runIf(PUBLIC_DATA)('published recordings', () => {
  // The counts of spans and calls are those that the data's own notes give.
  test.each([
    ['otlp-openinference/rag_earnings_agent', 18, 0, 1],
    ['otlp-openinference/quo_tav_agent', 29, 2, 0],
    ['otlp-openinference/smol_deep_research_agent', 8, 0, 0],
    ['otel-genai-adk/tempo_export_with_batches', 86, 1, 0],
    ['otel-genai-adk/helm', 96, 1, 0],
    ['otel-genai-adk/k8s', 73, 0, 0],
    ['otel-genai-any-agent/AGNO_trace', 6, 2, 0],
    ['otel-genai-any-agent/GOOGLE_trace', 7, 3, 0],
    ['otel-genai-any-agent/LLAMA_INDEX_trace', 9, 3, 0],
    ['otel-genai-any-agent/SMOLAGENTS_trace', 7, 3, 0],
  ])('%s imports whole', (name, spans, tools, retrievals) => {
    const [{ case: asked, reply, trace }, ...others] = detailsOf(join(PUBLIC_DATA, 'traces', `${name}.json`));
    const counts = [trace.steps, stepsOf(trace, 'tool'), stepsOf(trace, 'retrieval'), others].map(
      ({ length }) => length,
    );
    expect(counts).toEqual([spans, tools, retrievals, 0]);
    expect(asked.prompt).not.toContain('no prompt was recorded');
    expect(reply.text).not.toBe('');
  });

  test.each([
    ['gpt-4o-airline', 200, '0.420 0.273 0.220 0.200'],
    ['tau2/ironshell_airline_gpt54_run1', 50, '0.560'],
    ['tau2/ironshell_airline_opus46_run1', 44, '0.705'],
  ])('%s gives its pass^k, and keeps every tool call', async (name, total, figures) => {
    const path = join(PUBLIC_DATA, 'tau-bench', `${name}.json`);
    const { counts, metrics } = (await trustdeck(['import', path, '--json'])).json();
    const { rate, passHatK = [rate] } = metrics.reward;
    expect([counts.scored, passHatK.map((figure) => figure.toFixed(3)).join(' ')]).toEqual([total, figures]);

    const file = JSON.parse(readFileSync(path, 'utf8'));
    const called = (file.simulations ?? file).map(({ traj, messages = traj }) =>
      messages.flatMap(({ tool_calls }) => tool_calls ?? []).map((call) => (call.function ?? call).name),
    );
    expect(detailsOf(path).map(({ trace }) => stepsOf(trace, 'tool').map((step) => step.name))).toEqual(called);
  });
});
