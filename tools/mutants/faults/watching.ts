/** Faults in lists, watches and the history behind them. */
import type { Fault } from "../fault.ts";

const chapter = "watching_test.ts";

export const faults: Fault[] = [
  {
    name: "an object that leaves a selector is not reported",
    file: "lib/serve/watch/watch.ts",
    from: "if (!wasIn && !isIn) return undefined;",
    to: "if (after ? !isIn : !wasIn) return undefined;",
    chapter,
  },
  {
    name: "a deleted object keeps its old version",
    file: "lib/serve/watch/watch.ts",
    from: "atVersion(before!, write.version)",
    to: "before!",
    chapter,
  },
  {
    name: "a later page shows the objects as they are now",
    file: "lib/serve/watch/list.ts",
    from: "if (past.size === 0) return current;",
    to: "if (past.size >= 0) return current;",
    chapter,
  },
  {
    name: "condensed writes start from the newest of them",
    file: "lib/world/store.ts",
    from: "after, ...merged.get(key), before }",
    to: "after, before, ...merged.get(key) }",
    chapter,
  },
];
