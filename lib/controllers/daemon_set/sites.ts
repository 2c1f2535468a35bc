/** The nodes as each DaemonSet sees them. A step of a rollout changes few, so the others are kept. */
import { byKey, controllerOf } from "../../api/metadata.ts";
import { isActive, isFinished } from "../../api/pods.ts";
import type { DaemonSet, Node, Pod, PodSpec } from "../../api/types.ts";
import { entry, equal, groupBy } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import { type Index, indexed, type World } from "../../world/world.ts";
import { availablePods } from "../shared/pod_control.ts";
import type { Site } from "./plan.ts";
import { daemonTemplate, isUpdated, suits, targetNodeOf } from "./pods.ts";

interface View {
  /** What the sites were judged by. */
  basis: unknown;
  /** By node, in order of name. */
  sites: Map<string, Site>;
  /** The nodes that have changed since, or on which the set's pods have. */
  stale: Set<string>;
}

/** By the set's UID. */
const views: Index<Map<string, View>> = {
  build: () => new Map(),
  update(byUid, { kind, before, after }) {
    if (kind === "Pod") {
      for (const pod of [before, after] as (Pod | undefined)[]) {
        if (pod) byUid.get(controllerOf(pod)?.uid ?? "")?.stale.add(targetNodeOf(pod) ?? "");
      }
    } else if (kind === "DaemonSet" && !after) byUid.delete(before!.metadata.uid!);
    else if (kind === "Node" && !(before && after)) byUid.clear();
    else if (kind === "Node") { for (const { stale } of byUid.values()) stale.add(after!.metadata.name); }
  },
};

/** In order of name. `hash` is that of the set's template, and `pods` are all that it controls. */
export function sitesOf(world: World, set: DaemonSet, hash: string, pods: Pod[]): Site[] {
  const { store } = world;
  const byUid = indexed(world, views);
  const template = daemonTemplate(set, hash);
  const basis = [template, set.spec.minReadySeconds];
  if (!equal(byUid.get(set.metadata.uid!)?.basis, basis)) byUid.delete(set.metadata.uid!);
  const { sites, stale } = entry(byUid, set.metadata.uid!, (): View => ({
    basis,
    sites: new Map(),
    stale: new Set(store.list("Node").sort(byKey).map(({ metadata }) => metadata.name)),
  }));
  const byNode = groupBy(pods.filter((pod) => stale.has(targetNodeOf(pod) ?? "")), targetNodeOf);
  for (const name of stale) {
    const node = store.get("Node", "", name);
    if (node === undefined) continue;
    const here = byNode.get(name) ?? [];
    const site = siteOf(node, template.spec, here);
    const available = availablePods(world, set, here, set.spec.minReadySeconds);
    if (site.isWanted && [here, site.pods, available].every(({ length }) => length === 1)) {
      site.atRest = isUpdated(set, hash, here[0]) ? "updated" : "outdated";
    }
    sites.set(name, site);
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
    atRest: undefined,
  };
}

function oldestFirst(a: Pod, b: Pod): number {
  return timeOf(a.metadata.creationTimestamp) - timeOf(b.metadata.creationTimestamp) || byKey(a, b);
}
