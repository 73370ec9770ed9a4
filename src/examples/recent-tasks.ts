import type { ListTasksRequest, ListTasksResponse, Task } from '@a2a-js/sdk';
import { InMemoryTaskStore, type ServerCallContext, type TaskStore } from '@a2a-js/sdk/server';
import QuickLRU from 'quick-lru';

const TASKS_KEPT = 1000;

/** The SDK's store keeps every task for good. This one forgets the oldest, so that memory stays flat. */
export class RecentTasks implements TaskStore {
  private readonly tasks: QuickLRU<string, Task> = new QuickLRU({ maxSize: TASKS_KEPT });

  async save(task: Task): Promise<void> {
    this.tasks.set(task.id, structuredClone(task));
  }

  async load(taskId: string): Promise<Task | undefined> {
    return structuredClone(this.tasks.get(taskId));
  }

  /** Filters and pages are the SDK's, over a copy. */
  async list(request: ListTasksRequest, context: ServerCallContext): Promise<ListTasksResponse> {
    const copy = new InMemoryTaskStore();
    await Promise.all([...this.tasks.values()].map((task) => copy.save(task, context)));
    return copy.list(request, context);
  }
}
