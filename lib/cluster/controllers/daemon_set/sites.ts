/** The nodes as each DaemonSet sees them. A step of a rollout changes few, so the others are kept. */
import { byKey, controllerOf } from "../../../api/metadata.ts";
import { isActive, isFinished } from "../../../api/pods.ts";
import { entry } from "../../../api/records.ts";
import { timeOf } from "../../../api/time.ts";
import type { Change, DaemonSet, Node, Pod, PodSpec, PodTemplate } from "../../../api/types.ts";
import { type Index, indexed, type World } from "../../world.ts";
import type { Site } from "./plan.ts";
import { suits, targetNodeOf } from "./pods.ts";

interface View {
  template: PodTemplate;
  /** By node, in order of name. */
  sites: Map<string, Site>;
  /** The nodes that have changed since, or on which the set's pods have. */
  stale: Set<string>;
}

/** By the set's UID. */
const views: Index<Map<string, View>> = {
  build: () => new Map(),
  update(byUid, change) {
    const { kind, before, after } = change;
    if (kind === "Pod") notePodChange(byUid, change as Change<Pod>);
    else if (kind === "DaemonSet" && !after) byUid.delete(before!.metadata.uid!);
    else if (kind === "Node" && !(before && after)) byUid.clear();
    else if (kind === "Node") { for (const { stale } of byUid.values()) stale.add(after!.metadata.name); }
  },
};

function notePodChange(byUid: Map<string, View>, { before, after }: Change<Pod>): void {
  for (const pod of [before, after]) {
    if (pod) byUid.get(controllerOf(pod)?.uid ?? "")?.stale.add(targetNodeOf(pod) ?? "");
  }
}

/** In order of name. `spec` is that of the set's new pods, and `pods` are all that it controls. */
export function sitesOf(world: World, set: DaemonSet, spec: PodSpec, pods: Pod[]): Site[] {
  const { store } = world;
  const byUid = indexed(world, views);
  const { template } = set.spec;
  if (byUid.get(set.metadata.uid!)?.template !== template) byUid.delete(set.metadata.uid!);
  const { sites, stale } = entry(byUid, set.metadata.uid!, (): View => ({
    template,
    sites: new Map(),
    stale: new Set(store.list("Node").sort(byKey).map(({ metadata }) => metadata.name)),
  }));
  const byNode = Map.groupBy(pods.filter((pod) => stale.has(targetNodeOf(pod) ?? "")), targetNodeOf);
  for (const name of stale) {
    const node = store.get("Node", "", name);
    if (node) sites.set(name, siteOf(node, spec, byNode.get(name) ?? []));
  }
  stale.clear();
  return [...sites.values()];
}

function siteOf(node: Node, spec: PodSpec, here: Pod[]): Site {
  return {
    node: node.metadata.name,
    isWanted: suits(spec, node, ["NoSchedule", "NoExecute"]),
    isAllowed: suits(spec, node, ["NoExecute"]),
    pods: here.filter(isActive).sort(oldestFirst),
    isOccupied: here.length > 0,
    hasFinishedPod: here.some(isFinished),
  };
}

function oldestFirst(a: Pod, b: Pod): number {
  return timeOf(a.metadata.creationTimestamp) - timeOf(b.metadata.creationTimestamp) || byKey(a, b);
}
