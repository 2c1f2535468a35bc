/** Faults in what a check drops or remembers to save time. */
import type { Fault } from "../fault.ts";

const chapter = "shortcuts_test.ts";

export const faults: Fault[] = [
  {
    name: "a pod that named its node is forgotten with the history",
    file: "lib/cluster/forgetting.ts",
    from: "created?.spec.nodeName && !asDumped",
    to: "created?.spec.nodeName && asDumped",
    chapter,
  },
  {
    name: "a remembered text is looked up in lower case",
    file: "lib/base/records.ts",
    from: "known.get(text)",
    to: "known.get(text.toLowerCase())",
    chapter,
  },
  {
    name: "a replica that is bound later takes the time of the one before",
    file: "lib/apiserver/binding.ts",
    from: "last.unbound !== unbound || last.now !== now",
    to: "last.unbound !== unbound",
    chapter,
  },
  {
    name: "every pod is judged by the labels of the first",
    file: "lib/api/metadata.ts",
    from: "last === undefined || last.labels !== labels",
    to: "last === undefined",
    chapter,
  },
];
