import { setTimeout as sleep } from 'node:timers/promises';
import { SendMessageRequest, TaskState } from '@a2a-js/sdk';
import type { RequestOptions, Transport } from '@a2a-js/sdk/client';
import { messageOf } from '../../base/errors.ts';
import type { Dialect } from '../cards/interfaces.ts';
import { type AgentAnswer, AgentCallError, type OutgoingMessage } from '../connection.ts';
import { excerpt } from '../http/failures.ts';
import { DroppedFlags } from './dropped-flags.ts';
import { TaskProgress } from './task-progress.ts';

const CANCEL_WAIT_MS = 2000;
const UNFINISHED_GRACE_MS = 3000;
const FAILED_POLLS = 6;
const REDRAW_MS = 50;

const REPLY_STATES = new Map<TaskState, AgentAnswer['state']>([
  [TaskState.TASK_STATE_COMPLETED, 'completed'],
  [TaskState.TASK_STATE_REJECTED, 'rejected'],
  [TaskState.TASK_STATE_INPUT_REQUIRED, 'input-required'],
  [TaskState.TASK_STATE_AUTH_REQUIRED, 'auth-required'],
]);
const FAILED_STATES = new Map([
  [TaskState.TASK_STATE_FAILED, 'failed'],
  [TaskState.TASK_STATE_CANCELED, 'was cancelled'],
]);

/** One way of calling an agent. */
export interface Method {
  dialect: Dialect;
  streams: boolean;
  tenant: string;
  open(onChunk: (chunk: string) => void): Promise<Transport>;
}

const saidBefore = new WeakMap<AgentAnswer, Set<string>>();

function awaitsUser(state: AgentAnswer['state'] | undefined): boolean {
  return state === 'input-required' || state === 'auth-required';
}

/** One message, sent once and followed until its task has something to judge. */
export class Exchange {
  /** Whether the agent has shown that it took the message. */
  accepted = false;
  private readonly method: Method;
  private readonly message: OutgoingMessage;
  private readonly options: RequestOptions;
  private readonly progress: TaskProgress;
  /** Only a task that waits for the user can take another message. */
  private readonly continuedTask: string | undefined;
  private readonly flags = new DroppedFlags();
  private shownAt = -Infinity;

  constructor(method: Method, message: OutgoingMessage) {
    const { previous, signal, traceparent } = message;
    this.method = method;
    this.message = message;
    this.options = { signal, serviceParameters: { traceparent, 'A2A-Version': method.dialect } };
    this.continuedTask = awaitsUser(previous?.state) ? previous?.taskId : undefined;
    this.progress = new TaskProgress(message.messageId, previous && saidBefore.get(previous));
    this.progress.taskId = this.continuedTask;
  }

  async run(): Promise<AgentAnswer> {
    const transport = await this.method.open((chunk) => this.method.dialect === '0.3' && this.flags.read(chunk));
    try {
      if (this.method.streams) await this.stream(transport);
      else await this.call(transport);
      return this.answer();
    } catch (error) {
      this.message.onFailedTurn?.(this.progress.steps());
      if (!this.isSettled()) await this.cancel(transport);
      throw error;
    }
  }

  private request(): SendMessageRequest {
    const { text, messageId, previous, customer } = this.message;
    return SendMessageRequest.fromJSON({
      tenant: this.method.tenant,
      message: {
        messageId,
        // The agent names the context: A2A lets it refuse one that a client made up.
        contextId: previous?.contextId,
        taskId: this.continuedTask,
        role: 'ROLE_USER',
        parts: [{ text }],
        metadata: customer === undefined ? undefined : { customer },
      },
      // An early return gives us the task's id, without which a timeout could not cancel it.
      configuration: { returnImmediately: !this.method.streams && this.continuedTask === undefined },
    });
  }

  private isSettled(): boolean {
    return REPLY_STATES.has(this.progress.state) || FAILED_STATES.has(this.progress.state);
  }

  private async call(transport: Transport): Promise<void> {
    const value = await transport.sendMessage(this.request(), this.options);
    this.accepted = true;
    this.progress.apply({ payload: 'messageId' in value ? { $case: 'message', value } : { $case: 'task', value } });
    await this.poll(transport, false);
  }

  private async stream(transport: Transport): Promise<void> {
    try {
      for await (const event of transport.sendMessageStream(this.request(), this.options)) {
        const opensWithOldState = !this.accepted && this.continuedTask !== undefined && event.payload?.$case === 'task';
        this.accepted = true;
        this.flags.restore(event);
        this.progress.apply(event);
        if (opensWithOldState && awaitsUser(REPLY_STATES.get(this.progress.state))) {
          this.progress.state = TaskState.TASK_STATE_WORKING;
        } else if (this.isSettled()) return;
        else this.show();
      }
    } catch (error) {
      // The task outlives a broken stream, and asking after it sends nothing twice.
      const canFollow = this.accepted && error instanceof AgentCallError && error.kind === 'transport';
      if (!canFollow || this.message.signal.aborted || this.progress.taskId === undefined) throw error;
      return this.poll(transport, false);
    }
    const looksAnswered = this.flags.sawFinal ? this.progress.text() !== '' : this.progress.hasArtifact;
    await this.poll(transport, looksAnswered);
  }

  /** Some agents end their stream with the answer and never leave `working`, so `looksAnswered` shortens the wait. */
  private async poll(transport: Transport, looksAnswered: boolean): Promise<void> {
    const began = performance.now();
    let failures = 0;
    let [text, changedAt] = [looksAnswered ? this.progress.text() : '', began];
    while (!this.isSettled()) {
      const id = this.progress.taskId;
      if (id === undefined && looksAnswered) return;
      if (id === undefined)
        throw new AgentCallError('protocol', 'The agent ended its response without a reply or a task.');
      const pause = Math.min(1000, Math.max(10 * 2 ** failures, (performance.now() - began) / 10));
      await sleep(pause, undefined, { signal: this.message.signal });
      try {
        const value = await transport.getTask({ id, tenant: this.method.tenant }, this.options);
        this.progress.apply({ payload: { $case: 'task', value } });
        failures = 0;
        this.show();
      } catch (error) {
        if (++failures < FAILED_POLLS) {
          const wait = error instanceof AgentCallError && error.retryAfterMs;
          if (wait) await sleep(Math.min(wait, 60_000), undefined, { signal: this.message.signal });
        } else if (looksAnswered) return;
        else
          throw new AgentCallError(
            'transport',
            `The agent left its task unfinished, and asking after it failed: ${excerpt(messageOf(error))}`,
          );
      }
      if (!looksAnswered) continue;
      if (this.progress.text() !== text) [text, changedAt] = [this.progress.text(), performance.now()];
      else if (performance.now() - changedAt > UNFINISHED_GRACE_MS) return;
    }
  }

  /** Putting the text together takes time in its length, so a fast stream is shown only now and then. */
  private show(): void {
    const { onText } = this.message;
    if (!onText || performance.now() - this.shownAt < REDRAW_MS) return;
    const text = this.progress.text();
    if (text === '') return;
    onText(text);
    this.shownAt = performance.now();
  }

  private async cancel(transport: Transport): Promise<void> {
    const id = this.progress.taskId;
    if (id === undefined || !(this.accepted || this.message.signal.aborted)) return;
    const options = { ...this.options, signal: AbortSignal.timeout(CANCEL_WAIT_MS) };
    // The case has failed already, and an agent need not support cancelling.
    await transport.cancelTask({ id, tenant: this.method.tenant, metadata: undefined }, options).catch(() => {});
  }

  private answer(): AgentAnswer {
    const { state, contextId, taskId } = this.progress;
    const text = this.progress.text();
    const failure = FAILED_STATES.get(state);
    if (failure)
      throw new AgentCallError('task-failed', `The agent's task ${failure}${text ? `: ${excerpt(text)}` : '.'}`);
    const answer = {
      text,
      state: REPLY_STATES.get(state) ?? 'completed',
      contextId,
      taskId,
      steps: this.progress.steps(),
    };
    if (awaitsUser(answer.state)) saidBefore.set(answer, this.progress.said());
    return answer;
  }
}
