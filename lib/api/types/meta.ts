/** String keys and values, as in labels and annotations. */
export type Labels = Record<string, string>;

/** Amounts by resource name, such as `{ cpu: "250m" }`. */
export type ResourceList = Record<string, string>;

/** A count, or a percentage such as "25%". */
export type IntOrString = number | string;

/** Any Kubernetes object. */
export interface KubeObject {
  /** The group and version, such as apps/v1. */
  apiVersion: string;
  /** Such as Pod. */
  kind: string;
  /** Its name, labels and owners. */
  metadata: ObjectMeta;
  /** What is wanted. */
  spec?: unknown;
  /** What is so. */
  status?: unknown;
}

/** What every object says about itself. */
export interface ObjectMeta {
  /** Unique within its kind and namespace. */
  name: string;
  /** The prefix of a name that the API server makes up. */
  generateName?: string;
  /** Absent for a kind that has none. */
  namespace?: string;
  /** Tells it from an earlier object of the same name. */
  uid?: string;
  /** Changes with every write. */
  resourceVersion?: string;
  /** Counts the changes to its spec. */
  generation?: number;
  /** By the virtual clock. */
  creationTimestamp?: string;
  /** Set while it is Terminating. */
  deletionTimestamp?: string;
  /** How long it was given to stop. */
  deletionGracePeriodSeconds?: number;
  /** What selectors match. */
  labels?: Labels;
  /** Notes that no selector matches. */
  annotations?: Labels;
  /** It is collected when all of these have gone. */
  ownerReferences?: OwnerReference[];
  /** Its deletion waits until these are removed. */
  finalizers?: string[];
  /** Who set which fields. Only a served cluster keeps them. */
  managedFields?: object[];
}

/** Points from an object to the one that it belongs to. */
export interface OwnerReference {
  /** The owner's group and version. */
  apiVersion: string;
  /** The owner's kind. */
  kind: string;
  /** The owner's name, in the same namespace. */
  name: string;
  /** A new object of the same name is not the owner. */
  uid: string;
  /** True for the one owner that manages it. */
  controller?: boolean;
  /** Whether the owner's foreground deletion waits for it. */
  blockOwnerDeletion?: boolean;
}

/** One test of one label. */
export interface Requirement {
  /** The label or field to test. */
  key: string;
  /** In, NotIn, Exists or DoesNotExist; for nodes, also Gt or Lt. */
  operator: string;
  /** Empty for Exists and DoesNotExist. */
  values?: string[];
}

/** Picks objects by their labels. */
export interface LabelSelector {
  /** All must be present, with these values. */
  matchLabels?: Labels;
  /** All must hold. */
  matchExpressions?: Requirement[];
}

/** One entry of `status.conditions`. */
export interface Condition {
  /** Such as Ready. */
  type: string;
  /** "True", "False" or "Unknown". */
  status: string;
  /** The cause, as one word. */
  reason?: string;
  /** The cause, as a sentence. */
  message?: string;
  /** The generation that it speaks of. */
  observedGeneration?: number;
  /** When `status` last changed. */
  lastTransitionTime?: string;
  /** When a pod's or Job's condition was last checked. */
  lastProbeTime?: string | null;
  /** When a Deployment's condition was last written. */
  lastUpdateTime?: string;
  /** When a node last reported it. */
  lastHeartbeatTime?: string;
}

/** Names any object. */
export interface ObjectReference {
  /** Its group and version. */
  apiVersion?: string;
  /** Its kind. */
  kind?: string;
  /** Its namespace, if its kind has them. */
  namespace?: string;
  /** Its name. */
  name?: string;
  /** Which object of that name is meant. */
  uid?: string;
  /** Which state of it is meant. */
  resourceVersion?: string;
  /** A part of it, such as one container. */
  fieldPath?: string;
}
