/** What the `set` verbs have in common: they edit the containers of a pod, or of a workload's template. */
import { attempt } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import type { Container, KubeObject, PodSpec } from "../../api/types.ts";
import { templateOf } from "../../api/workloads.ts";
import { clone, equal } from "../../base/records.ts";
import { type Call, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { report, save, targetFlags, WRITE_FLAGS } from "../shared/writing.ts";

export const SET_FLAGS: FlagSpec[] = [
  ...targetFlags("filename", "recursive", "selector", "all"),
  ...WRITE_FLAGS,
];

export const CONTAINERS_FLAG: FlagSpec = flag.string(
  "containers",
  "the containers to change, where * stands for any text; all unless given",
  "c",
);

export function podSpecOf(object: KubeObject): PodSpec {
  const spec = isKind(object, "Pod") ? object.spec : templateOf(object)?.spec;
  if (spec) return spec;
  throw new UsageError(`the object is not a pod or does not have a pod template: *v1.${object.kind}`);
}

/** Those that `--containers` names. */
export function selectContainers({ flags }: Call, containers: readonly Container[]): Container[] {
  const [first, ...parts] = (flags.string("containers") ?? "*").split("*");
  const last = parts.pop();
  return containers.filter(({ name }) => {
    if (last === undefined) return name === first;
    let at = name.startsWith(first) ? first.length : -1;
    for (const part of parts) {
      at = at >= 0 && name.includes(part, at) ? name.indexOf(part, at) + part.length : -1;
    }
    return at >= 0 && name.slice(at).endsWith(last);
  });
}

export interface Edit {
  /** What an error calls it: "failed to patch image update". */
  noun: string;
  outcome: string;
  /** Is given a copy, to change in place. */
  apply(spec: PodSpec): void;
}

export function editPodSpec(call: Call, object: KubeObject, edit: Edit): void {
  const edited = clone(object);
  edit.apply(podSpecOf(edited));
  if (equal(edited, object)) return;
  const refusal = attempt(() => report(call, save(call, object, edited), edit.outcome));
  if (!refusal) return;
  const colon = edit.noun === "resources" ? "" : ":";
  throw new UsageError(`failed to patch ${edit.noun} update to pod template${colon} ${refusal.message}`);
}
