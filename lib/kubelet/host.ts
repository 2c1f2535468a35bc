/** What a kubelet asks of its Node for every pod, read once. In a large cluster each step into a Node is slow. */
import { noExecuteTaints } from "../api/matching/taints.ts";
import { conditionOf } from "../api/metadata.ts";
import { OS_LABEL } from "../api/platform.ts";
import { type Amounts, amountsIn } from "../api/resources.ts";
import type { Node, Taint } from "../api/types.ts";
import { entry, own } from "../base/records.ts";

export interface Host {
  /** The status of its Ready condition, once it has one. */
  readiness?: string;
  allocatable: Amounts;
  system: string;
  /** Its NoExecute taints, if it has any. */
  evicting?: Taint[];
  ip?: string;
}

const hosts = new WeakMap<Node, Host>();

export function hostOf(node: Node): Host {
  let host = hosts.get(node);
  if (!host) hosts.set(node, host = read(node));
  return host;
}

function read(node: Node): Host {
  const evicting = noExecuteTaints(node);
  return {
    readiness: conditionOf(node, "Ready")?.status,
    allocatable: allocatableOf(node),
    system: own(node.metadata.labels, OS_LABEL) ?? "linux",
    evicting: evicting.length > 0 ? evicting : undefined,
    ip: node.status?.addresses?.find(({ type }) => type === "InternalIP")?.address,
  };
}

const MOST_SIZES = 256;
const sizes = new Map<string, Amounts>();

/** Nodes of one size share their amounts, which then stay in the processor's cache. */
function allocatableOf({ status }: Node): Amounts {
  if (sizes.size > MOST_SIZES) sizes.clear();
  return entry(
    sizes,
    JSON.stringify(status?.allocatable ?? {}),
    () => amountsIn(status?.allocatable),
  );
}
