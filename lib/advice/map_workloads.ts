/** What a map calls each pod, so that workloads can be told apart by their words alone. */
import { controllerOf } from "../api/metadata.ts";
import { REVISION } from "../api/revisions.ts";
import type { KubeObject, Pod } from "../api/types.ts";
import { entry, groupBy, own } from "../base/records.ts";
import { compareText } from "../base/text.ts";
import { ownersOf } from "../world/workloads.ts";
import type { World } from "../world/world.ts";
import { labelOf } from "./survey.ts";

export interface Naming {
  /** `Deployment/web`, or `Pod/web` for a pod that has no controller. */
  workload: string;
  /** `web`. It gains a namespace or kind if another workload has that name, and a revision in a rollout. */
  label: string;
  /** Counts from 0, oldest first, and is shared by replicas. Null for a pod in the background. */
  series: number | null;
}

/** A workload, or one revision of it. */
interface Series {
  top: KubeObject;
  revision: string | undefined;
  created: string;
}

/** Gives a way to name `pods` and their fellow replicas. */
export function nameWorkloads(world: World, pods: Pod[], namespace?: string): (pod: Pod) => Naming {
  const isBackground = ({ metadata }: Pod): boolean =>
    namespace === undefined ? metadata.namespace === "kube-system" : metadata.namespace !== namespace;
  const known = new Map<string, Series>();
  const seriesOf = (pod: Pod): Series => {
    // A static pod's controller is its Node, which is no workload.
    const [near = pod, top = near] = ownersOf(world, pod).filter(({ kind }) => kind !== "Node");
    const revision = own(near.metadata.annotations, REVISION);
    const created = near.metadata.creationTimestamp ?? "";
    return entry(known, `${top.metadata.uid} ${revision}`, () => ({ top, revision, created }));
  };
  const all = [...new Set(pods.filter((pod) => !isBackground(pod)).map(seriesOf))].sort((a, b) =>
    compareText(a.created, b.created) || compareText(a.top.metadata.name, b.top.metadata.name)
  );
  const namesakes = groupBy(all, ({ top }) => top.metadata.name);
  return (pod) => {
    const series = seriesOf(pod);
    const { top, revision } = series;
    const others = namesakes.get(top.metadata.name) ?? [];
    const label = [
      others.some((each) => each.top.metadata.namespace !== top.metadata.namespace)
        ? `${top.metadata.namespace}/`
        : "",
      others.some((each) => each.top.kind !== top.kind) ? `${top.kind.toLowerCase()}/` : "",
      controllerOf(pod)?.kind === "StatefulSet" ? pod.metadata.name : top.metadata.name,
      others.some((each) => each.top === top && each !== series) ? ` r${revision}` : "",
    ].join("");
    return { workload: labelOf(top), label, series: isBackground(pod) ? null : all.indexOf(series) };
  };
}
