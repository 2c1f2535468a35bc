/** The nodes as each DaemonSet sees them. A step of a rollout changes few, so the others are kept. */
import { wantsNode } from "../../api/matching/node_selector.ts";
import { byKey, isTerminating } from "../../api/metadata.ts";
import { isActive, isFinished } from "../../api/pods.ts";
import type { DaemonSet, Node, Pod, PodSpec } from "../../api/types.ts";
import { entry, equal, leaveGroup } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import { type Index, indexed, type World } from "../../world/world.ts";
import { Checklist } from "../shared/checklist.ts";
import { availablePods } from "../shared/pod_control.ts";
import type { Roster } from "../shared/roster.ts";
import type { Site } from "./plan.ts";
import { daemonTemplate, isUpdated, suits, targetNodeOf } from "./pods.ts";

export interface View {
  roster: Roster;
  /** What the sites were judged by. */
  basis: unknown;
  /** The names of the nodes that concern the set, and perhaps of others, in order; and each one's position among them. */
  names: string[];
  positions: Map<string, number>;
  /** By position. */
  sites: Site[];
  podsByNode: Map<string, Set<Pod>>;
  /** The nodes that have changed since, or on which the set's pods have. */
  stale: Set<string>;
  /** The positions of the sites that want or have a pod, and are not at rest. */
  restless: Set<number>;
  /** By position. Ticked unless the site is at rest with an outdated pod. */
  outdated: Checklist;
  /** How many sites are of each sort. */
  counts: Record<"wanted" | "misscheduled" | NonNullable<Site["atRest"]>, number>;
  /** The pods that have finished or have no node, and are not being deleted. */
  idle: Set<Pod>;
}

/** By the set's UID. */
const views: Index<Map<string, View>> = {
  build: () => new Map(),
  update(byUid, { kind, before, after }) {
    if (kind === "DaemonSet" && !after) byUid.delete(before!.metadata.uid!);
    else if (kind === "Node" && !(before && after)) byUid.clear();
    else if (kind === "Node") { for (const { stale } of byUid.values()) stale.add(after!.metadata.name); }
  },
};

/** `hash` is that of the set's template. */
export function viewOf(world: World, set: DaemonSet, hash: string, roster: Roster): View {
  const byUid = indexed(world, views);
  const template = daemonTemplate(set, hash);
  const kept = byUid.get(set.metadata.uid!);
  let view = kept?.roster === roster && equal(kept.basis, template)
    ? kept
    : newView(world.store.list("Node").filter((node) => wantsNode(template.spec, node)), roster, template);
  // It then takes in all nodes, since those that are relabelled one by one would else each cost a new view.
  if (gainsNode(world, view, template.spec)) view = newView(world.store.list("Node"), roster, template);
  byUid.set(set.metadata.uid!, view);
  // Time alone can bring a site to rest.
  if (set.spec.minReadySeconds) {
    for (const position of view.restless) {
      view.stale.add(view.names[position]);
    }
  }
  for (const name of view.stale) {
    const node = world.store.get("Node", "", name);
    if (node === undefined || !view.positions.has(name)) continue;
    const here = [...view.podsByNode.get(name) ?? []];
    const site = siteOf(node, template.spec, here);
    const available = availablePods(world, set, here, set.spec.minReadySeconds);
    if (site.isWanted && [here, site.pods, available].every(({ length }) => length === 1)) {
      site.atRest = isUpdated(set, hash, here[0]) ? "updated" : "outdated";
    }
    replaceSite(view, view.positions.get(name)!, site);
  }
  view.stale.clear();
  return view;
}

/**
 * In order of name. Leaves out the sites that no plan can touch or be swayed by: those that neither want nor
 * have a pod, and all at rest but the next `most` outdated ones.
 */
export function sitesInPlay(
  { sites, restless, outdated }: Pick<View, "sites" | "restless" | "outdated">,
  most: number,
): Site[] {
  const next: number[] = [];
  for (const position of outdated.unticked(sites.length)) {
    if (next.length >= most) break;
    if (sites[position].atRest === "outdated") next.push(position);
    else outdated.tick(position);
  }
  return [...restless, ...next].sort((a, b) => a - b).map((position) => sites[position]);
}

/** Whether a node that the view leaves out has the labels that the set asks for, or one of its pods. */
function gainsNode({ store }: World, { stale, positions, podsByNode }: View, spec: PodSpec): boolean {
  return [...stale].some((name) => {
    const node = positions.has(name) ? undefined : store.get("Node", "", name);
    return node !== undefined && (wantsNode(spec, node) || podsByNode.has(name));
  });
}

function newView(nodes: Node[], roster: Roster, basis: unknown): View {
  const names = nodes.sort(byKey).map(({ metadata }) => metadata.name);
  const view: View = {
    roster,
    basis,
    names,
    positions: new Map(names.map((name, position) => [name, position])),
    sites: [],
    podsByNode: new Map(),
    stale: new Set(names),
    restless: new Set(),
    outdated: new Checklist(),
    counts: { wanted: 0, misscheduled: 0, updated: 0, outdated: 0 },
    idle: new Set(),
  };
  roster.follow((pod, sign) => {
    const node = targetNodeOf(pod) ?? "";
    view.stale.add(node);
    if (sign > 0) {
      entry(view.podsByNode, node, () => new Set()).add(pod);
      if ((!pod.spec.nodeName || isFinished(pod)) && !isTerminating(pod)) view.idle.add(pod);
    } else {
      leaveGroup(view.podsByNode, node, pod);
      view.idle.delete(pod);
    }
  });
  return view;
}

export function isRestless({ atRest, isWanted, isOccupied }: Site): boolean {
  return !atRest && (isWanted || isOccupied);
}

function replaceSite({ sites, counts, restless, outdated }: View, position: number, site: Site): void {
  const count = ({ isWanted, pods, atRest }: Site, sign: 1 | -1): void => {
    if (isWanted) counts.wanted += sign;
    else if (pods.length > 0) counts.misscheduled += sign;
    if (atRest) counts[atRest] += sign;
  };
  if (sites[position]) count(sites[position], -1);
  count(sites[position] = site, 1);
  if (isRestless(site)) restless.add(position);
  else restless.delete(position);
  if (site.atRest === "outdated") outdated.untick(position);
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
