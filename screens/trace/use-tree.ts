import { useMemo, useState } from 'react';
import type { Step } from '../../src/traces/trace.ts';
import { type TreeNode, unfolded } from '../../src/traces/tree.ts';
import { type Cursor, useCursorAt } from '../kit/cursor.ts';

export interface Tree {
  /** The nodes that are not folded away. */
  shown: TreeNode[];
  cursor: Cursor;
  selected: TreeNode | undefined;
  folded: ReadonlySet<string>;
  /** Moves the cursor to a step, unfolding what hides it. */
  reveal(stepId: string | undefined): void;
  setFolded(node: TreeNode, folded: boolean): void;
  toggleAll(): void;
}

/** A cursor over a folding tree. It follows its step as the tree changes, or else takes the next one in time. */
export function useTree(nodes: readonly TreeNode[], steps: readonly Step[], height: number, first?: string): Tree {
  const [folded, setFolds] = useState<ReadonlySet<string>>(new Set());
  const [selectedId, select] = useState(first);
  const shown = useMemo(() => unfolded(nodes, folded), [nodes, folded]);
  const places = useMemo(() => new Map(shown.map(({ step }, at) => [step.id, at])), [shown]);
  const nextShown = (): Step | undefined =>
    steps.slice(steps.findIndex(({ id }) => id === selectedId)).find(({ id }) => places.has(id));
  const index = selectedId === undefined ? 0 : (places.get(selectedId) ?? places.get(nextShown()?.id ?? '') ?? 0);
  const cursor = useCursorAt(index, shown.length, height, (to) => select(shown[to]?.step.id));
  const selected = shown[index];
  return {
    shown,
    cursor,
    selected,
    folded,
    reveal(stepId) {
      const target = nodes.find(({ step }) => step.id === stepId);
      if (target === undefined) return;
      const left = new Set(folded);
      for (let above = target.parent; above; above = above.parent) left.delete(above.step.id);
      setFolds(left);
      select(stepId);
    },
    setFolded({ step }, fold) {
      setFolds(new Set(fold ? [...folded, step.id] : [...folded].filter((id) => id !== step.id)));
    },
    toggleAll() {
      if (folded.size > 0) return setFolds(new Set());
      setFolds(new Set(nodes.flatMap(({ step, descendants }) => (descendants > 0 ? [step.id] : []))));
      select(shown.slice(0, index + 1).findLast(({ depth }) => depth === 0)?.step.id);
    },
  };
}
