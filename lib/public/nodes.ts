/** The library's `nodes` and `addNodes` options. */
import type { KubeObject } from "../api/types.ts";
import { asFields } from "../base/records.ts";
import type { WorldOptions } from "../cluster/bootstrap.ts";
import { isPoolFile, readPools } from "../cluster/pools/file.ts";
import { nodeOptions, type NodeSource } from "../cluster/pools/plan.ts";
import { poolFrom } from "../cluster/pools/spec.ts";
import { expect, KUBE_OBJECT, wrongArgument } from "./arguments.ts";

/** Like nodes, written as in a pool file. They are named `NAME-1` and so on, and labelled `podlab/pool=NAME`. */
export interface NodePool {
  /** A DNS label of at most 50 characters. */
  name: string;
  /** How many nodes it has. The default is `min`. */
  count?: number;
  /** The fewest that it may have. */
  min?: number;
  /** The most that it may have. */
  max?: number;
  /** Of one node, in any unit. */
  price?: number;
  /** Each node's capacity, as in 4 or "3500m". */
  cpu: string | number;
  /** Each node's capacity, as in "16Gi". */
  memory: string | number;
  /** Each node's capacity. The default is 100Gi. */
  ephemeralStorage?: string | number;
  /** What pods cannot request, because the system and the kubelet keep it. */
  reserved?: { cpu?: string | number; memory?: string | number; "ephemeral-storage"?: string | number };
  /** The default is 110. */
  maxPods?: number;
  /** How many `nvidia.com/gpu` each node has. */
  gpus?: number;
  /** Other extended resources, and huge pages. */
  resources?: Record<string, string | number>;
  /** The default is amd64. */
  architecture?: string;
  /** For each node. */
  labels?: Record<string, string>;
  /** As in "gpu=true:NoSchedule", or as in a Node. */
  taints?: readonly (string | { key: string; value?: string; effect: string })[];
  /** Their names, or how many. The nodes are dealt out to them in turn. */
  zones?: readonly string[] | number;
  /** More label keys whose value is the node's zone. */
  zoneLabels?: readonly string[];
  /** By CSI driver, how many volumes a node can attach. `null` is no limit. */
  volumeLimits?: Record<string, number | null>;
}

export function nodesGiven(
  { nodes, addNodes = {} }: { nodes?: string | readonly object[]; addNodes?: Record<string, number> },
): Pick<WorldOptions, "nodes" | "pools" | "addNodes"> {
  const additions = Object.entries(addNodes).map(([pool, count]) => {
    if (count < 0) throw wrongArgument(`options.addNodes.${pool}`, `it must be 0 or more, but is ${count}`);
    return { pool, count };
  });
  if (typeof nodes !== "object") return { nodes, addNodes: additions };
  const objects: KubeObject[] = [];
  const pools = nodes.flatMap((value, index): NodeSource[] => {
    const name = `options.nodes[${index}]`;
    if (isPoolFile({ value })) {
      return readPools({
        value,
        file: name,
        line: 1,
        lineOf: () => 1,
        warnings: [],
      });
    }
    if (isPool(value)) {
      return [poolFrom(value, (path, why) => wrongArgument(`${name}${path && "."}${path}`, why))];
    }
    expect(value, KUBE_OBJECT, name);
    objects.push(value as KubeObject);
    return [];
  });
  return { ...nodeOptions([objects, ...pools]), addNodes: additions };
}

function isPool(value: object): boolean {
  const keys = Object.keys(asFields(value));
  return keys.length > 0 && !keys.some((key) => ["apiVersion", "kind", "metadata"].includes(key));
}
