import type { KubeObject, ObjectMeta } from "./meta.ts";
import type { NodeSelector } from "./pod.ts";

/** A test that a device must pass. */
export interface DeviceSelector {
  /** An expression over `device`. */
  cel?: { expression: string };
}

/** Settings that only a driver reads. */
export interface DeviceConfig {
  /** In a claim: the requests that it is for. Without them, it is for all. */
  requests?: string[];
  /** The driver, and what it is told. */
  opaque?: { driver: string; parameters?: unknown };
}

/** A DeviceClass. */
export interface DeviceClass extends KubeObject {
  /** Which devices belong to it, and how they are set up. */
  spec?: { selectors?: DeviceSelector[]; config?: DeviceConfig[] };
}

/** One fact about a device. Exactly one field is set. */
export interface DeviceAttribute {
  /** A truth value. */
  bool?: boolean;
  /** A whole number. */
  int?: number;
  /** A text. */
  string?: string;
  /** A semantic version. */
  version?: string;
}

/** One device that a driver offers. */
export interface Device {
  /** Unique in its pool. */
  name: string;
  /** A name with no domain is in that of the driver. */
  attributes?: Record<string, DeviceAttribute>;
  /** Quantities, named as the attributes are. */
  capacity?: Record<string, { value?: string }>;
}

/** A ResourceSlice. */
export interface ResourceSlice extends KubeObject {
  /** Some devices of one pool, and the nodes that reach them. */
  spec: {
    driver: string;
    pool: { name: string; generation?: number; resourceSliceCount?: number };
    nodeName?: string;
    nodeSelector?: NodeSelector;
    allNodes?: boolean;
    devices?: Device[];
  };
}

/** Which devices will do, and how many are wanted. */
export interface DeviceWish {
  /** The DeviceClass that they must belong to. */
  deviceClassName: string;
  /** Further tests. */
  selectors?: DeviceSelector[];
  /** ExactCount or All. */
  allocationMode?: string;
  /** With ExactCount. */
  count?: number;
  /** Reaches devices that are in use, and leaves them free for others. */
  adminAccess?: boolean;
}

/** One request of a claim. */
export interface DeviceRequest {
  /** Unique in the claim. */
  name: string;
  /** What it wants. */
  exactly?: DeviceWish;
  /** Alternatives, the best first. */
  firstAvailable?: (DeviceWish & { name: string })[];
}

/** What a ResourceClaim asks for. */
export interface ResourceClaimSpec {
  /** Its requests, what their devices must have in common, and their settings. */
  devices?: {
    requests?: DeviceRequest[];
    constraints?: { requests?: string[]; matchAttribute?: string; distinctAttribute?: string }[];
    config?: DeviceConfig[];
  };
}

/** The devices that a claim was given. */
export interface DeviceAllocation {
  /** Each device, with the request that it serves, and their settings. */
  devices?: {
    results?: { request: string; driver: string; pool: string; device: string; adminAccess?: boolean }[];
    config?: (DeviceConfig & { source: string })[];
  };
  /** The nodes that reach them all. Without it, every node does. */
  nodeSelector?: NodeSelector;
}

/** A ResourceClaim. */
export interface ResourceClaim extends KubeObject {
  /** What it asks for. */
  spec?: ResourceClaimSpec;
  /** What it got, and who may use it. */
  status?: {
    allocation?: DeviceAllocation;
    reservedFor?: { apiGroup?: string; resource: string; name: string; uid: string }[];
  };
}

/** A ResourceClaimTemplate. */
export interface ResourceClaimTemplate extends KubeObject {
  /** The claim that each pod gets for itself. */
  spec: { metadata?: Partial<ObjectMeta>; spec?: ResourceClaimSpec };
}
