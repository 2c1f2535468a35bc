/** Nodes to add for pods that fit none. */
import { controllerOf } from "../../api/metadata.ts";
import { amountIn, formatAmount, requestedAmounts } from "../../api/resources.ts";
import type { Node, Pod } from "../../api/types.ts";
import { HOSTNAME_LABEL } from "../../api/well_known.ts";
import { sum } from "../../base/numbers.ts";
import { setOwn } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { shapedNodes } from "../../cluster/node_sets.ts";
import { podsOnNode } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";
import type { Ladder } from "./change.ts";

const MOST_NODES_ADDED = 50;
const GIBIBYTE = 2 ** 30;

/** The fewest copies of `like` that hold the missing pods, made larger if even one pod is too much for it. */
export function addNodes(world: World, pod: Pod, missing: number, like?: Node): Ladder {
  const model = like ?? shapedNodes("1x2cpu/4Gi")[0];
  const daemons = podsOnNode(world, model.metadata.name).filter((each) =>
    controllerOf(each)?.kind === "DaemonSet"
  );
  const allocatable = { ...model.status?.allocatable };
  const grown: string[] = [];
  let podsPerNode = Math.max(1, amountIn(allocatable, "pods") - daemons.length);
  for (const [resource, amount] of requestedAmounts(pod.spec)) {
    if (amount <= 0) continue;
    const held = sum(daemons, ({ spec }) => requestedAmounts(spec).get(resource) ?? 0);
    if (amountIn(allocatable, resource) < held + amount) {
      const unit = resource === "cpu" ? 1000 : resource === "memory" ? GIBIBYTE : 1;
      setOwn(allocatable, resource, formatAmount(resource, Math.ceil((held + amount) / unit) * unit));
      grown.push(`${resource} ${allocatable[resource]}`);
    }
    podsPerNode = Math.min(podsPerNode, Math.floor((amountIn(allocatable, resource) - held) / amount));
  }
  const size = like
    ? `like ${like.metadata.name}${grown.length > 0 ? `, but with ${grown.join(" and ")} allocatable` : ""}`
    : `with cpu ${allocatable.cpu} and memory ${allocatable.memory} allocatable`;
  const capacity = { ...model.status?.capacity, ...allocatable };
  const copy = (name: string): Node => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { ...model.metadata.labels, [HOSTNAME_LABEL]: name } },
    spec: { taints: model.spec?.taints ?? [] },
    status: { capacity, allocatable },
  });
  // A host port, or a rule that keeps replicas apart, takes a node for each.
  const counts = [Math.ceil(missing / podsPerNode), missing].map((count) =>
    Math.min(count, MOST_NODES_ADDED)
  );
  return [...new Set(counts)].map((count) => ({
    type: "create",
    summary: `Add ${plural(count, "node")} ${size}`,
    objects: freeNames(world, count).map(copy),
  }));
}

function freeNames({ store }: World, count: number): string[] {
  const names: string[] = [];
  for (let i = 1; names.length < count; i++) {
    if (!store.get("Node", "", `new-node-${i}`)) names.push(`new-node-${i}`);
  }
  return names;
}
