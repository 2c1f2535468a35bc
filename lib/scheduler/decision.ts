/** What the scheduler decided about one pod, and why: plain data, ready to print or to serialise. */
import type { Rule } from "../api/rules.ts";

/** The scheduler's answer for one pod. */
export interface Decision {
  /** The pod's name. */
  pod: string;
  /** The pod's namespace. */
  namespace: string;
  /** The chosen node, or null when the pod fits nowhere. */
  node: string | null;
  /** The FailedScheduling text, or null when a node was chosen. */
  message: string | null;
  /** Every node, sorted by name. */
  nodes: NodeVerdict[];
  /** The nodes that share the best total. Kubernetes picks one of them at random. */
  tied: string[];
  /** Set when the pod fits nowhere now, but would once these lower-priority pods have gone. */
  preemption?: { node: string; victims: PodName[] };
  /** Set when the pod took the node that an earlier preemption had cleared for it, whatever the scores. */
  nominated?: true;
  /** Set when the pod waits for a ResourceClaim. Kubernetes then reports nothing, and `message` is Podlab's. */
  gated?: true;
}

/** One node's part in a decision: why it was rejected, or how it scored. */
export interface NodeVerdict {
  /** The node's name. */
  name: string;
  /** Kubernetes' wording for every filter that the node fails. Empty when the pod fits. */
  reasons: string[];
  /** The same reasons, with what lies behind each. */
  rejections: Rejection[];
  /** Weighted scores by plugin name, for a node that the pod fits. */
  scores?: Record<string, number>;
  /** The sum of `scores`. */
  total?: number;
}

/** One reason why a pod cannot go on a node. */
export interface Rejection {
  /** The filter, under Kubernetes' name for it. */
  plugin: string;
  /** Kubernetes' wording. */
  reason: string;
  /** Whether Kubernetes' message counts it: the real scheduler stops at a node's first failing filter. */
  reported: boolean;
  /** The numbers and names behind the reason, in words. */
  detail: string;
  /** The same numbers and names, as data. */
  facts: Facts;
  /** Set when an object other than the node imposes it. */
  rule?: Rule;
}

/** Names a pod. */
export interface PodName {
  /** Its `metadata.namespace`. */
  namespace: string;
  /** Its `metadata.name`. */
  name: string;
}

/** What lies behind a rejection. Amounts are millicores for cpu, and whole units (bytes) otherwise. */
export type Facts =
  | { type: "cordon" }
  | { type: "profile" }
  | { type: "nodeName"; wanted: string[] }
  | { type: "taint"; taints: { key: string; value?: string; effect: string }[] }
  | { type: "nodeLabels"; unmet: string[] }
  | { type: "hostPort"; port: number; protocol: string; pods: PodName[] }
  | {
    type: "resource";
    resource: string;
    requested: number;
    free: number;
    allocatable: number;
    /** The pods that hold the rest, largest first. */
    holders: (PodName & { amount: number })[];
  }
  | { type: "volume"; claims: string[]; volumes: string[]; pods: PodName[] }
  | {
    type: "device";
    cause:
      | "noClaim"
      | "unusable"
      | "noClass"
      | "noDevices"
      | "selectors"
      | "tooFew"
      | "taken"
      | "constraint"
      | "together"
      | "elsewhere"
      | "error";
    /** The pod's ResourceClaims that it is about. */
    claims: string[];
    template?: string;
    request?: string;
    deviceClass?: string;
    wanted?: number;
    free?: number;
    /** The claims that hold the devices that would do, and the pods that use each. */
    holders: { namespace: string; name: string; pods: string[] }[];
  }
  | { type: "volumeCount"; driver: string; requested: number; used: number; limit: number }
  | { type: "topologyKey"; topologyKey: string }
  | {
    type: "skew";
    topologyKey: string;
    domain: string;
    skew: number;
    maxSkew: number;
    /** Matching pods in each domain that counts. */
    domains: Record<string, number>;
  }
  | {
    type: "podAffinity" | "podAntiAffinity" | "existingAntiAffinity";
    topologyKey: string;
    domain: string;
    selector: string;
    /** The pods that repel; for affinity, the matching pods, all of them elsewhere. */
    pods: PodName[];
  };
