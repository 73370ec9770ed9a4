import { randomUUID } from 'node:crypto';
import { Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import {
  AgentEvent,
  type AgentExecutor,
  type ExecutionEventBus,
  type RequestContext,
  STATE_HEADERS_KEY,
} from '@a2a-js/sdk/server';
import QuickLRU from 'quick-lru';
import { explainError } from '../base/errors.ts';
import { redact } from '../base/secrets.ts';
import type { Conversation, ExampleAgent } from './example-agent.ts';
import type { Telemetry } from './telemetry.ts';

const CONVERSATIONS_KEPT = 1000;

interface TaskIds {
  taskId: string;
  contextId: string;
}

function publishStatus(bus: ExecutionEventBus, ids: TaskIds, state: string, text?: string): void {
  const message = text && { ...ids, messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text }] };
  const status = { state, message: message || undefined, timestamp: new Date().toISOString() };
  bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ ...ids, status })));
}

/** Streams a reply as one artifact, a paragraph at a time. */
function publishReply(bus: ExecutionEventBus, ids: TaskIds, reply: string): void {
  const paragraphs = reply.split(/(?<=\n\n)/);
  for (const [index, text] of paragraphs.entries()) {
    const artifact = { artifactId: 'reply', parts: [{ text }] };
    const update = { ...ids, artifact, append: index > 0, lastChunk: index === paragraphs.length - 1 };
    bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(update)));
  }
}

/** Runs each message as a task, within the conversation that its context id names. */
export function executorFor(agent: ExampleAgent, telemetry: Telemetry): AgentExecutor {
  const conversations = new QuickLRU<string, Conversation>({ maxSize: CONVERSATIONS_KEPT });
  const running = new Map<string, { contextId: string; cancellation: AbortController }>();

  function answer({ contextId, userMessage, context }: RequestContext, signal: AbortSignal): Promise<string> {
    const customer: unknown = userMessage.metadata?.customer;
    const conversation =
      conversations.get(contextId) ?? agent.openConversation(typeof customer === 'string' ? customer : undefined);
    conversations.set(contextId, conversation);
    const text = userMessage.parts
      .flatMap(({ content }) => (content?.$case === 'text' ? content.value : []))
      .join('\n');
    return telemetry
      .traceFor(context.state.get(STATE_HEADERS_KEY))
      .agent(agent.card.name, contextId, text, (steps) => conversation(text, steps, signal));
  }

  return {
    async execute(request, bus) {
      const { taskId, contextId, userMessage } = request;
      const ids = { taskId, contextId };
      const cancellation = new AbortController();
      running.set(taskId, { contextId, cancellation });
      const task = Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } });
      bus.publish(AgentEvent.task({ ...task, history: [userMessage] }));
      try {
        const reply = await answer(request, cancellation.signal);
        cancellation.signal.throwIfAborted();
        publishReply(bus, ids, reply);
        publishStatus(bus, ids, 'TASK_STATE_COMPLETED');
      } catch (error) {
        if (!cancellation.signal.aborted) publishStatus(bus, ids, 'TASK_STATE_FAILED', redact(explainError(error)));
      } finally {
        running.delete(taskId);
        bus.finished();
      }
    },

    async cancelTask(taskId, bus) {
      const task = running.get(taskId);
      if (!task) return;
      publishStatus(bus, { taskId, contextId: task.contextId }, 'TASK_STATE_CANCELED');
      task.cancellation.abort();
    },
  };
}
