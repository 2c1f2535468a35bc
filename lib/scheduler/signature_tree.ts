/** Keeps one value for all the nodes that some tallies cannot tell apart. The tree has a level for each tally. */
import type { Tally } from "./tally.ts";

export interface Branch<T> {
  children: Branch<T>[];
  value?: T;
}

export function newBranch<T>(): Branch<T> {
  return { children: [], value: undefined };
}

/** For the node with this index. */
export function leafOf<T>(root: Branch<T>, tallies: readonly Tally[], index: number): Branch<T> {
  let branch = root;
  for (const tally of tallies) branch = branch.children[tally.signature(index)] ??= newBranch();
  return branch;
}
