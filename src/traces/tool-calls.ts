import type { ToolAnswer, ToolRequest } from './messages.ts';
import type { StepOf } from './trace.ts';

/** Joins tool results to their calls: by call id, else by name, else in order. */
export class ToolCalls {
  private readonly open: { callId: string | undefined; step: StepOf<'tool'> }[] = [];

  called({ callId, name, arguments: given }: ToolRequest, stepId: string): StepOf<'tool'> {
    const step: StepOf<'tool'> = { kind: 'tool', id: stepId, name, arguments: given };
    this.open.push({ callId, step });
    return step;
  }

  /** Fills in the step that was called. Gives a new step where there was none: the result shows that the tool ran. */
  answered({ callId, name, result, error }: ToolAnswer, stepId: string): StepOf<'tool'> | undefined {
    let at = this.open.findLastIndex((call) => callId !== undefined && call.callId === callId);
    if (at < 0) at = this.open.findIndex(({ step }) => name === undefined || step.name === name);
    const [call] = at < 0 ? [] : this.open.splice(at, 1);
    if (call === undefined) return name === undefined ? undefined : { kind: 'tool', id: stepId, name, result, error };
    Object.assign(call.step, { result, error });
    return undefined;
  }
}
