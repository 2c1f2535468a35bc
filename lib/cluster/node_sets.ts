/** The nodes that a cluster starts with: the lab, or a shape such as `3x4cpu/16Gi`. */
import { formatQuantity, parseQuantity, subtractQuantities } from "../api/quantity.ts";
import type { KubeObject, Labels, Node, ResourceList } from "../api/types.ts";
import { HOSTNAME_LABEL, ZONE_LABEL } from "../api/well_known.ts";
import { InputError } from "../base/errors.ts";

/** Twice what Kubernetes supports. */
export const MAX_SHAPED_NODES = 10_000;

export const CONTROL_PLANE_ROLE = "node-role.kubernetes.io/control-plane";

const ZONE_LETTERS = "abcdefghijklmnopqrstuvwxyz";

const SHAPE = /^(\d+)x(\d+(?:\.\d+)?m?)cpu\/(\d+(?:\.\d+)?[kKMGT]i?)$/;

/** Whether `text` is `lab`, `none` or meant as a shape, as opposed to the name of a file. */
export function isNodeChoice(text: string): boolean {
  return /^(lab$|none$|\d+x[\d.])/.test(text) && !/\.(ya?ml|json)$/.test(text);
}

/** One control plane and three workers. Each keeps 100Mi back for its kubelet's eviction threshold. */
export function labNodes(): Node[] {
  const node = (name: string, index: number, labels?: Labels): Node =>
    makeNode(name, index, { cpu: "2", memory: "4Gi" }, "100Mi", labels);
  const control = node("kube-control1", 0, { [CONTROL_PLANE_ROLE]: "" });
  return [
    { ...control, spec: { taints: [{ key: CONTROL_PLANE_ROLE, effect: "NoSchedule" }] } },
    ...[1, 2, 3].map((i) => node(`kube-node${i}`, i)),
  ];
}

/** Workers named node-1, node-2 and so on, with all of the given size allocatable. Commas join shapes. */
export function shapedNodes(shapes: string): Node[] {
  const nodes: Node[] = [];
  for (const shape of shapes.split(",")) {
    const [, count, cpu, memory] = SHAPE.exec(shape.trim()) ?? [];
    if (count === undefined) {
      throw new InputError(
        `Cannot read nodes ${JSON.stringify(shape)}: expected lab, none, or a shape such as 3x4cpu/16Gi`,
      );
    }
    if (nodes.length + Number(count) > MAX_SHAPED_NODES) {
      throw new InputError(`Cannot make more than ${MAX_SHAPED_NODES} nodes from a shape`);
    }
    for (let i = 0; i < Number(count); i++) {
      nodes.push(makeNode(`node-${nodes.length + 1}`, nodes.length, { cpu, memory }, "0"));
    }
  }
  return nodes;
}

/** Deals the workers among `objects` out to zone-a, zone-b and so on. A control plane goes in the first. */
export function inZones(objects: KubeObject[], zones: number): KubeObject[] {
  if (zones < 1 || zones > ZONE_LETTERS.length) {
    throw new InputError(`Cannot make ${zones} zones: the number must be from 1 to ${ZONE_LETTERS.length}`);
  }
  if (!objects.some(({ kind }) => kind === "Node")) {
    throw new InputError(
      "Cannot make zones in a cluster with no nodes",
    );
  }
  let workers = 0;
  return objects.map((object) => {
    if (object.kind !== "Node") return object;
    const labels = object.metadata?.labels;
    const turn = labels?.[CONTROL_PLANE_ROLE] === undefined ? workers++ : 0;
    const zone = `zone-${ZONE_LETTERS[turn % zones]}`;
    return { ...object, metadata: { ...object.metadata, labels: { ...labels, [ZONE_LABEL]: zone } } };
  });
}

function makeNode(
  name: string,
  index: number,
  size: ResourceList,
  reservedMemory: string,
  labels?: Labels,
): Node {
  const capacity = { ...size, "ephemeral-storage": "100Gi", pods: "110" };
  const memory = formatQuantity(
    subtractQuantities(parseQuantity(size.memory), parseQuantity(reservedMemory)),
  );
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      name,
      labels: {
        "kubernetes.io/arch": "amd64",
        [HOSTNAME_LABEL]: name,
        "kubernetes.io/os": "linux",
        ...labels,
      },
    },
    status: {
      capacity,
      allocatable: { ...capacity, memory },
      addresses: [
        { type: "InternalIP", address: `192.168.${56 + Math.floor(index / 200)}.${10 + index % 200}` },
        { type: "Hostname", address: name },
      ],
      nodeInfo: { architecture: "amd64", kubeletVersion: "v1.34.3", operatingSystem: "linux" },
    },
  };
}
