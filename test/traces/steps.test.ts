import { describe, expect, test } from 'vitest';
import { inBandSteps } from '../../src/traces/in-band.ts';
import { withInBandSteps } from '../../src/traces/merge.ts';
import { withEventContent } from '../../src/traces/spans/events.ts';
import { stepsOfSpans } from '../../src/traces/spans/steps-of-spans.ts';
import { toolError } from '../../src/traces/tool-result.ts';
import { said, spanOf, toolAttributes, toolNames } from './support.ts';

const stepOf = (name, attributes) => stepsOfSpans([spanOf(name, attributes)])[0];
const [ARGUMENTS, RESULT] = ['{"id": 7}', '{"paid": true}'];
const kinds = (spans) => stepsOfSpans(spans).map(({ kind }) => kind);

describe('conventions', () => {
  test.each([
    ['GenAI', 'execute_tool refund', toolAttributes('refund', { id: 7 }, { paid: true })],
    [
      'OpenInference',
      'Tool',
      { 'openinference.span.kind': 'TOOL', 'tool.name': 'refund', 'input.value': ARGUMENTS, 'output.value': RESULT },
    ],
    ['MLflow', 'refund', { 'mlflow.spanType': '"TOOL"', 'mlflow.spanInputs': ARGUMENTS, 'mlflow.spanOutputs': RESULT }],
    [
      'ADK',
      'execute_tool refund',
      { 'gcp.vertex.agent.tool_call_args': ARGUMENTS, 'gcp.vertex.agent.tool_response': RESULT },
    ],
    [
      'Vercel',
      'ai.toolCall',
      { 'ai.toolCall.name': 'refund', 'ai.toolCall.args': ARGUMENTS, 'ai.toolCall.result': RESULT },
    ],
    ['Pydantic AI', 'running tool', { 'gen_ai.tool.name': 'refund', tool_arguments: ARGUMENTS, tool_response: RESULT }],
    [
      'Langfuse',
      'refund',
      {
        'langfuse.observation.type': 'tool',
        'langfuse.observation.input': ARGUMENTS,
        'langfuse.observation.output': RESULT,
      },
    ],
    [
      'events',
      'execute_tool refund',
      withEventContent({ 'gen_ai.operation.name': 'execute_tool' }, [
        { name: 'gen_ai.tool.message', attributes: { content: ARGUMENTS } },
        { name: 'gen_ai.choice', attributes: { message: JSON.stringify([{ text: RESULT }]) } },
      ]),
    ],
  ])('a tool call in %s', (_, name, attributes) => {
    const call = { kind: 'tool', name: 'refund', arguments: { id: 7 }, result: { paid: true }, error: undefined };
    expect(stepOf(name, attributes)).toMatchObject(call);
  });

  test.each([
    [
      'GenAI',
      {
        'gen_ai.operation.name': 'retrieval',
        'gen_ai.retrieval.query.text': 'fees',
        'gen_ai.retrieval.documents': '[{"id": "a.md", "score": 0.8, "content": "Free."}]',
      },
    ],
    [
      'OpenInference',
      {
        'openinference.span.kind': 'RETRIEVER',
        'input.value': 'fees',
        'retrieval.documents.0.document.id': 'a.md',
        'retrieval.documents.0.document.score': 0.8,
        'retrieval.documents.0.document.content': 'Free.',
      },
    ],
    [
      'MLflow',
      {
        'mlflow.spanType': '"RETRIEVER"',
        'mlflow.spanInputs': '{"query": "fees"}',
        'mlflow.spanOutputs': '[{"page_content": "Free.", "metadata": {"doc_uri": "a.md", "score": 0.8}}]',
      },
    ],
  ])('a retrieval in %s', (_, attributes) => {
    expect(stepOf('find', attributes)).toMatchObject({
      kind: 'retrieval',
      query: 'fees',
      documents: [{ id: 'a.md', score: 0.8, text: 'Free.' }],
    });
  });

  test.each([
    [
      'GenAI',
      {
        'gen_ai.operation.name': 'chat',
        'gen_ai.request.model': 'm',
        'gen_ai.input.messages': said('user', 'Hi'),
        'gen_ai.output.messages': said('assistant', 'Hello'),
        'gen_ai.usage.input_tokens': 9,
      },
    ],
    [
      'OpenInference',
      {
        'openinference.span.kind': 'LLM',
        'llm.model_name': 'm',
        'llm.input_messages.0.message.role': 'user',
        'llm.input_messages.0.message.content': 'Hi',
        'llm.output_messages.0.message.role': 'assistant',
        'llm.output_messages.0.message.content': 'Hello',
        'llm.token_count.prompt': 9,
      },
    ],
    [
      'MLflow',
      {
        'mlflow.spanType': '"CHAT_MODEL"',
        'mlflow.spanInputs': '{"model": "m", "messages": [{"role": "user", "content": "Hi"}]}',
        'mlflow.spanOutputs': '{"choices": [{"message": {"role": "assistant", "content": "Hello"}}]}',
        'mlflow.chat.tokenUsage': '{"input_tokens": 9}',
      },
    ],
    [
      'events',
      withEventContent({ 'gen_ai.request.model': 'm', 'gen_ai.usage.prompt_tokens': 9 }, [
        { name: 'gen_ai.user.message', attributes: { content: '[{"text": "Hi"}]' } },
        { name: 'gen_ai.choice', attributes: { 'gen_ai.event.content': '{"message": {"content": "Hello"}}' } },
      ]),
    ],
  ])('a model call in %s', (_, attributes) => {
    expect(stepOf('chat', attributes)).toMatchObject({
      kind: 'model',
      model: 'm',
      input: 'user: Hi',
      output: 'Hello',
      inputTokens: 9,
    });
  });

  test.each([true, false])('a policy span says whether it was in context: %s', (inContext) => {
    const attributes = { 'trustdeck.policy.in_context': inContext, 'trustdeck.policy.text': 'Be kind.' };
    expect(stepOf('policy', attributes)).toMatchObject({ kind: 'policy', inContext, text: 'Be kind.' });
  });
});

describe('each call counts once', () => {
  const outer = spanOf('framework', toolAttributes('refund', { id: 7 }));
  const inner = (given) =>
    spanOf('sdk', toolAttributes('refund', given), { parentId: outer.id, start: 1, error: 'refused' });

  test('a span that repeats the call around it is folded in, with its error', () => {
    expect(stepsOfSpans([outer, inner({ id: 7 })])).toMatchObject([
      { kind: 'tool', error: 'refused' },
      { kind: 'framework' },
    ]);
  });

  test('an inner call with other arguments, or a second try, is a call of its own', () => {
    expect(kinds([outer, inner({ id: 8 })])).toEqual(['tool', 'tool']);
    expect(kinds([outer, spanOf('again', outer.attributes, { start: 20 })])).toEqual(['tool', 'tool']);
  });

  test('a tool with no span is found from the result that a later model call was given', () => {
    const chat = (start, key, message) =>
      spanOf('chat', { 'gen_ai.operation.name': 'chat', [key]: JSON.stringify([message]) }, { start });
    const asks = chat(0, 'gen_ai.output.messages', {
      role: 'assistant',
      parts: [{ type: 'tool_call', id: 'c1', name: 'refund', arguments: { id: 7 } }],
    });
    const hears = chat(20, 'gen_ai.input.messages', {
      role: 'tool',
      parts: [{ type: 'tool_call_response', id: 'c1', response: 'paid' }],
    });
    expect(kinds([asks])).toEqual(['model']);
    expect(stepsOfSpans([asks, hears])[1]).toMatchObject({
      kind: 'tool',
      name: 'refund',
      arguments: { id: 7 },
      result: 'paid',
    });
  });

  test('spans whose parents form a loop are kept', () => {
    const loop = ['a', 'b'].map((id, at) => spanOf(id, toolAttributes(id), { id, parentId: 'ba'[at] }));
    expect(toolNames({ steps: stepsOfSpans(loop) })).toEqual(['a', 'b']);
  });

  test('calls sent in-band are joined to their results, and add only what the exported trace lacks', () => {
    const call = (id, name) => ({ data: { id, name, args: { n: 1 } }, metadata: { adk_type: 'function_call' } });
    const answer = {
      data: { id: 'c2', name: 'search', response: { error: 'down' } },
      metadata: { adk_type: 'function_response' },
    };
    const steps = inBandSteps([
      call('c1', 'refund'),
      call('c2', 'search'),
      answer,
      call('c1', 'refund'),
      { data: { name: 'Ada' } },
    ]);
    expect(steps).toMatchObject([
      { name: 'refund', arguments: { n: 1 } },
      { name: 'search', error: 'down' },
    ]);
    expect(toolNames(withInBandSteps({ steps: stepsOfSpans([outer]) }, steps))).toEqual(['refund', 'search']);
  });
});

test.each([
  ['Error: no such order', 'Error: no such order'],
  [{ error: { message: 'down' } }, 'down'],
  [{ ok: false, reason: 'non_refundable' }, 'non_refundable'],
  [{ isError: true, content: [{ type: 'text', text: 'denied' }] }, 'denied'],
  [{ status: 'failed', id: 'payment-7' }, undefined],
  [{ error: null, rows: [] }, undefined],
  ['Errors are listed in the manual.', undefined],
])('the result %j reports the failure %s', (result, error) => expect(toolError(result)).toBe(error));
