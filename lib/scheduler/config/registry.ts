/** The plugins that kube-scheduler has, and the extension points at which each can run. */

/** In the order in which Kubernetes sets them up, which decides the fault that it finds first. */
export const POINTS = [
  "preFilter",
  "filter",
  "postFilter",
  "reserve",
  "preScore",
  "score",
  "preBind",
  "bind",
  "postBind",
  "permit",
  "preEnqueue",
  "queueSort",
] as const;

export type Point = typeof POINTS[number];

const FILTERS: Point[] = ["preFilter", "filter"];
const SCORES: Point[] = ["preScore", "score"];

/** In the order, and with the weights, of the default profile. */
const TABLE = {
  SchedulingGates: { points: ["preEnqueue"] },
  PrioritySort: { points: ["queueSort"] },
  NodeUnschedulable: { points: ["filter"] },
  NodeName: { points: ["filter"] },
  TaintToleration: { points: ["filter", ...SCORES], weight: 3 },
  NodeAffinity: { points: [...FILTERS, ...SCORES], weight: 2 },
  NodePorts: { points: FILTERS },
  NodeResourcesFit: { points: [...FILTERS, ...SCORES] },
  VolumeRestrictions: { points: FILTERS },
  NodeVolumeLimits: { points: FILTERS },
  VolumeBinding: { points: [...FILTERS, ...SCORES, "reserve", "preBind"] },
  VolumeZone: { points: FILTERS },
  PodTopologySpread: { points: [...FILTERS, ...SCORES], weight: 2 },
  InterPodAffinity: { points: [...FILTERS, ...SCORES], weight: 2 },
  DynamicResources: { points: ["preEnqueue", ...FILTERS, "postFilter", "reserve", "preBind"] },
  DefaultPreemption: { points: ["preEnqueue", "postFilter"] },
  NodeResourcesBalancedAllocation: { points: SCORES },
  ImageLocality: { points: ["score"] },
  DefaultBinder: { points: ["bind"] },
} satisfies Record<string, Registration>;

interface Registration {
  points: Point[];
  weight?: number;
}

export type PluginName = keyof typeof TABLE;

export const REGISTRY: Record<PluginName, Registration> = TABLE;

export const PLUGIN_NAMES = Object.keys(TABLE) as PluginName[];

export function isPlugin(name: string): name is PluginName {
  return Object.hasOwn(TABLE, name);
}
