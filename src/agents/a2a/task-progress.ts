import { type Message, type Part, Role, type StreamResponse, type Task, TaskState, type TaskStatus } from '@a2a-js/sdk';
import type { Step } from '../../traces/trace.ts';
import { attachmentOf, toolStepsOf, wordsOf } from './parts.ts';

interface Passage {
  words: string;
  attachments: string[];
}

function passageOf(parts: readonly Part[], separator: string): Passage {
  return { words: wordsOf(parts, separator), attachments: parts.flatMap((part) => attachmentOf(part) ?? []) };
}

function isEmpty({ words, attachments }: Passage): boolean {
  return words === '' && attachments.length === 0;
}

function keyOf(id: string, parts: readonly Part[]): string {
  return JSON.stringify([id, parts.map(({ content }) => content?.value)]);
}

/** One turn of a task, folded from a stream's events or from snapshots. */
export class TaskProgress {
  taskId: string | undefined;
  contextId: string | undefined;
  state: TaskState = TaskState.TASK_STATE_UNSPECIFIED;
  private readonly artifacts = new Map<string, Part[]>();
  private readonly messages = new Map<string, Message>();
  private statusMessage: Message | undefined;
  private readonly sentId: string;
  /** What earlier turns of the same task said. Snapshots repeat it. */
  private readonly earlier: ReadonlySet<string>;

  constructor(sentId: string, earlier: ReadonlySet<string> = new Set()) {
    this.sentId = sentId;
    this.earlier = earlier;
  }

  apply({ payload }: StreamResponse): void {
    if (payload === undefined) return;
    this.contextId = payload.value.contextId || this.contextId;
    this.taskId = (payload.$case === 'task' ? payload.value.id : payload.value.taskId) || this.taskId;
    if (payload.$case === 'task') this.applySnapshot(payload.value);
    else if (payload.$case === 'statusUpdate') this.applyStatus(payload.value.status);
    else if (payload.$case === 'message') {
      // A message outside a task is the whole answer.
      const isAnswer = this.hear(payload.value) && this.state === TaskState.TASK_STATE_UNSPECIFIED;
      if (isAnswer) this.state = TaskState.TASK_STATE_COMPLETED;
    } else if (payload.value.artifact) {
      const { artifactId, parts } = payload.value.artifact;
      const begun = payload.value.append && this.artifacts.get(artifactId);
      if (begun) for (const part of parts) begun.push(part);
      else this.artifacts.set(artifactId, [...parts]);
    }
  }

  get hasArtifact(): boolean {
    return this.artifactPassages().length > 0;
  }

  /** Artifacts are the answer, and the agent's message stands in where they hold no words. Nothing is said twice. */
  text(): string {
    const artifacts = this.artifactPassages();
    const spoken = this.spoken(artifacts.length === 0);
    const words = new Set(artifacts.map((passage) => passage.words).filter(Boolean));
    const produced = [...words].join('\n\n');
    // A task that stops short says why in its status, whatever it has produced.
    const stoppedShort = this.state !== TaskState.TASK_STATE_COMPLETED && this.state !== TaskState.TASK_STATE_WORKING;
    if (spoken && (produced === '' || (stoppedShort && !produced.includes(spoken.words)))) {
      if (spoken.words.includes(produced)) words.clear();
      words.add(spoken.words);
    }
    const attachments = [...artifacts, ...(spoken ? [spoken] : [])].flatMap((passage) => passage.attachments);
    return [...new Set([...words, ...attachments])].filter(Boolean).join('\n\n');
  }

  steps(): Step[] {
    const artifacts = [...this.artifacts].filter((artifact) => !this.isEarlier(artifact)).map(([, parts]) => parts);
    const messages = [...this.messages.values()].map(({ parts }) => parts);
    return toolStepsOf([...messages, ...artifacts].flat());
  }

  /** All that this task has said so far, for its next turn to leave out. */
  said(): Set<string> {
    const artifacts = [...this.artifacts].map(([id, parts]) => keyOf(id, parts));
    return new Set([...this.earlier, ...this.messages.keys(), ...artifacts]);
  }

  private isEarlier([id, parts]: [string, Part[]]): boolean {
    return this.earlier.size > 0 && this.earlier.has(keyOf(id, parts));
  }

  private artifactPassages(): Passage[] {
    const fresh = [...this.artifacts].filter((artifact) => !this.isEarlier(artifact));
    // A stored artifact keeps each streamed chunk as a part, so parts join with nothing between.
    return fresh.map(([, parts]) => passageOf(parts, '')).filter((passage) => !isEmpty(passage));
  }

  private spoken(orEarlierMessage: boolean): Passage | undefined {
    const candidates = [...(orEarlierMessage ? this.messages.values() : []), this.statusMessage];
    for (const message of candidates.toReversed()) {
      const passage = message && passageOf(message.parts, '\n');
      if (passage && !isEmpty(passage)) return passage;
    }
    return undefined;
  }

  private applySnapshot({ history, artifacts, status }: Task): void {
    const ours = history.findIndex(({ messageId }) => messageId === this.sentId);
    for (const message of history.slice(ours + 1)) this.hear(message);
    if (artifacts.length > 0) this.artifacts.clear();
    for (const [index, { artifactId, parts }] of artifacts.entries()) {
      this.artifacts.set(artifactId || String(index), [...parts]);
    }
    this.applyStatus(status);
  }

  private applyStatus(status: TaskStatus | undefined): void {
    if (status === undefined) return;
    this.state = status.state;
    this.statusMessage = status.message && this.hear(status.message) ? status.message : undefined;
  }

  /** Keeps a message if it is the agent's, and says whether it is. Some agents echo ours. */
  private hear(message: Message): boolean {
    if (message.role === Role.ROLE_USER) return false;
    const key = keyOf(message.messageId, message.parts);
    if (!this.earlier.has(key)) this.messages.set(key, message);
    return true;
  }
}
