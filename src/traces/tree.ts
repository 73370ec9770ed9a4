import type { Step } from './trace.ts';

export interface TreeNode {
  step: Step;
  depth: number;
  parent: TreeNode | undefined;
  /** How many nodes stand beneath it. They follow it in the list. */
  descendants: number;
}

/** Framework spans only give the tree its shape, unless one failed. */
export const isNoise = (step: Step): boolean => step.kind === 'framework' && step.error === undefined;

function childrenOf(steps: readonly Step[]): Map<string | undefined, Step[]> {
  const ids = new Set(steps.map(({ id }) => id));
  const children = new Map<string | undefined, Step[]>();
  for (const step of steps) {
    const parent = step.parentId !== undefined && ids.has(step.parentId) ? step.parentId : undefined;
    if (children.get(parent)?.push(step) === undefined) children.set(parent, [step]);
  }
  return children;
}

/** The steps that `shows` keeps, each after its parent. One whose parent is left out hangs from the nearest that is kept. */
export function stepTree(steps: readonly Step[], shows: (step: Step) => boolean): TreeNode[] {
  const children = childrenOf(steps);
  const nodes: TreeNode[] = [];
  const placed = new Set<Step>();
  // Steps whose parents form a loop hang from no root, so every step is tried as one.
  for (const root of [...(children.get(undefined) ?? []), ...steps]) {
    const waiting: { step: Step; parent?: TreeNode }[] = [{ step: root }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { step, parent } = next;
      if (placed.has(step)) continue;
      placed.add(step);
      const node = shows(step) ? { step, parent, depth: parent ? parent.depth + 1 : 0, descendants: 0 } : undefined;
      if (node) nodes.push(node);
      for (const child of children.get(step.id)?.toReversed() ?? [])
        waiting.push({ step: child, parent: node ?? parent });
    }
  }
  for (const node of nodes.toReversed()) if (node.parent) node.parent.descendants += node.descendants + 1;
  return nodes;
}

/** The nodes that no folded one hides. */
export function unfolded(nodes: readonly TreeNode[], folded: ReadonlySet<string>): TreeNode[] {
  const shown: TreeNode[] = [];
  for (let at = 0, node = nodes[0]; node; node = nodes[at]) {
    shown.push(node);
    at += 1 + (folded.has(node.step.id) ? node.descendants : 0);
  }
  return shown;
}

/** The steps that are not the framework's, in their order. Each `parentId` names one of them, or is absent. */
export function evidenceSteps(steps: readonly Step[]): Step[] {
  const isEvidence = (step: Step): boolean => step.kind !== 'framework';
  if (steps.every(({ parentId }) => parentId === undefined)) return steps.filter(isEvidence);
  const parents = new Map(stepTree(steps, isEvidence).map(({ step, parent }) => [step, parent?.step.id]));
  return steps.filter(isEvidence).map((step) => ({ ...step, parentId: parents.get(step) }));
}
