/** The nodes that a cluster starts with: the lab, or a shape such as `3x4cpu/16Gi`. */
import { formatQuantity, parseQuantity, subtractQuantities, ZERO } from "../api/quantity.ts";
import type { KubeObject, Node } from "../api/types.ts";
import { CONTROL_PLANE_ROLE, ZONE_LABEL } from "../api/well_known.ts";
import { InputError } from "../base/errors.ts";
import { makeNode, nodesOf, type Pool, USUAL_CAPACITY, USUAL_LABELS } from "./pools/pool.ts";

const ZONE_LETTERS = "abcdefghijklmnopqrstuvwxyz";

export const MAX_ZONES = ZONE_LETTERS.length;

const SHAPE = /^(\d+)x(\d+(?:\.\d+)?m?)cpu\/(\d+(?:\.\d+)?[kKMGT]i?)$/;

/** Whether `text` is `lab`, `none` or meant as a shape, as opposed to the name of a file. */
export function isNodeChoice(text: string): boolean {
  return /^(lab$|none$|\d+x[\d.])/.test(text) && !/\.(ya?ml|json)$/.test(text);
}

/** One control plane and three workers. Each keeps 100Mi back for its kubelet's eviction threshold. */
export function labNodes(): Node[] {
  const capacity = { cpu: "2", memory: "4Gi", ...USUAL_CAPACITY };
  const worker = {
    capacity,
    allocatable: { ...capacity, memory: "3996Mi" },
    labels: USUAL_LABELS,
    taints: [],
  };
  const control = makeNode("kube-control1", 0, {
    ...worker,
    labels: { ...USUAL_LABELS, [CONTROL_PLANE_ROLE]: "" },
    taints: [{ key: CONTROL_PLANE_ROLE, effect: "NoSchedule" }],
  });
  return [control, ...[1, 2, 3].map((i) => makeNode(`kube-node${i}`, i, worker))];
}

/** A pool for each shape, named as 4cpu/16Gi, with all of that size allocatable. Commas join shapes. */
export function shapedPools(shapes: string): Pool[] {
  return shapes.split(",").map((shape) => {
    const [, count, cpu, memory] = SHAPE.exec(shape.trim()) ?? [];
    if (count === undefined) {
      throw new InputError(
        `Cannot read nodes ${JSON.stringify(shape)}: expected lab, none, or a shape such as 3x4cpu/16Gi`,
      );
    }
    const capacity = { cpu, memory, ...USUAL_CAPACITY };
    return {
      name: `${cpu}cpu/${memory}`,
      origin: "shape",
      count: Number(count),
      capacity,
      allocatable: { ...capacity, memory: formatQuantity(subtractQuantities(parseQuantity(memory), ZERO)) },
      labels: USUAL_LABELS,
      taints: [],
      zones: [],
      drivers: [],
      members: [],
    };
  });
}

/** Workers named node-1, node-2 and so on. */
export function shapedNodes(shapes: string): Node[] {
  return shapedPools(shapes).reduce<Node[]>(
    (nodes, pool) => nodes.concat(nodesOf(pool, pool.count, { offset: nodes.length })),
    [],
  );
}

export function zoneNames(count: number): string[] {
  return [...ZONE_LETTERS.slice(0, count)].map((letter) => `zone-${letter}`);
}

/** Deals the workers among `objects` out to zone-a, zone-b and so on. A control plane goes in the first. */
export function inZones(objects: KubeObject[], zones: number): KubeObject[] {
  if (zones < 1 || zones > MAX_ZONES) {
    throw new InputError(`Cannot make ${zones} zones: the number must be from 1 to ${MAX_ZONES}`);
  }
  if (!objects.some(({ kind }) => kind === "Node")) {
    throw new InputError(
      "Cannot make zones in a cluster with no nodes",
    );
  }
  const names = zoneNames(zones);
  let workers = 0;
  return objects.map((object) => {
    if (object.kind !== "Node") return object;
    const labels = object.metadata?.labels;
    const turn = labels?.[CONTROL_PLANE_ROLE] === undefined ? workers++ : 0;
    const zone = names[turn % zones];
    return { ...object, metadata: { ...object.metadata, labels: { ...labels, [ZONE_LABEL]: zone } } };
  });
}
