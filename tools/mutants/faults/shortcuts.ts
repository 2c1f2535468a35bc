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
  {
    name: "a key that comes back keeps its old place in the queue",
    file: "lib/world/work_queue.ts",
    from: "this.#places.get(key) === place",
    to: "this.#line.indexOf(key) === place && this.#places.get(key) !== DONE",
    chapter,
  },
  {
    name: "a key is split where it was joined",
    file: "lib/api/metadata.ts",
    from: '!`${namespace}`.includes("/")',
    to: "true",
    chapter,
  },
  {
    name: "the last text is given for any data",
    file: "lib/base/records.ts",
    from: "!last || !equal(last.value, value)",
    to: "!last",
    chapter,
  },
  {
    name: "a field that only the second object has is overlooked",
    file: "lib/base/records.ts",
    from: "return unmatched === 0;",
    to: "return true;",
    chapter,
  },
  {
    name: "pods that share their containers share their overhead",
    file: "lib/api/resources.ts",
    from: "latest.overhead !== overhead",
    to: "false",
    chapter,
  },
  {
    name: "a faulty template is remembered as sound",
    file: "lib/api/validation/pod.ts",
    from: "if (field.errors.length === 0) soundTemplateSpecs",
    to: "soundTemplateSpecs",
    chapter,
  },
  {
    name: "a pod's selectors are remembered past a new one",
    file: "lib/api/matching/selecting.ts",
    from: "this.#last = undefined;",
    to: "",
    chapter: "indexes_test.ts",
  },
];
