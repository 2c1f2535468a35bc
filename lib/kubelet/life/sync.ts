/** What a kubelet knows of a pod while it takes the pod's containers a step further. */
import { allContainers, containerStatusOf } from "../../api/pods.ts";
import type { ContainerLog } from "../../api/request.ts";
import { reportedAllocation, withResources } from "../../api/resize.ts";
import type { Container, ContainerStatus, Objects, Pod, PodSpec } from "../../api/types.ts";
import { shallowCopy } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import type { KubeletConfig } from "../config.ts";
import type { Usage } from "../load.ts";
import type { File } from "../processes/box.ts";
import type { Process } from "../processes/process.ts";

/** What goes on in a pod, beyond what its status says. It is replaced, never changed. */
export interface Runtime {
  lives: ReadonlyMap<string, Life>;
  /** By place, such as `volume/cache/a.txt` or `container/app/tmp/a.txt`. A removed file is null. */
  files: ReadonlyMap<string, File | null>;
  /** For each file that a script wrote last, how long `opaque` was then. What a user did by hand stands. */
  scripted?: ReadonlyMap<string, number>;
  fileChanges: number;
  /** The containers that have run something which Podlab does not know, and so may have made any file. */
  opaque: readonly string[];
  /** What was last found to keep its volumes from being mounted. */
  mountFaults?: readonly string[];
  ending?: Ending;
  /** Once the pod has been resized, its spec as it was when the kubelet last agreed to its resources. */
  allocated?: PodSpec;
}

export const NOTHING_RUNS: Runtime = { lives: new Map(), files: new Map(), fileChanges: 0, opaque: [] };

/** Why the kubelet ends a whole pod. `disruption` is the message of its DisruptionTarget condition. */
export interface Ending {
  reason: string;
  message: string;
  disruption?: string;
}

export type ProbeKind = "startup" | "liveness" | "readiness";

/** A container's latest run. */
export interface Life {
  startedAt: number;
  image?: string;
  /** The first is PID 1. */
  processes: readonly Process[];
  environment?: ReadonlyMap<string, string | undefined>;
  log: ContainerLog;
  previousLog?: ContainerLog;
  /** Each probe's run of like results, and the time of the latest. */
  streaks: { [Kind in ProbeKind]?: { passed: boolean; count: number; at: number } };
  /** Set once it is being stopped. SIGTERM is due at `termAt`, and the grace period ends at `deadline`. */
  stop?: { termAt: number; deadline: number; isSignalled?: boolean; restarts?: boolean };
  /** The wait after its latest exit. */
  backOff?: number;
  endedAt?: number;
  /** Noted at a resize in place, which leaves it as it was at the start. */
  oomScoreAdj?: number;
}

/** The node around a pod. */
export interface Surroundings {
  now: number;
  config: KubeletConfig;
  objects: Objects;
  /** Takes a ConfigMap or Secret that is not there to be made elsewhere. */
  assumesAbsent: boolean;
  /** An unknown program never ends here, so a check does not hold a deadline against it. */
  sparesUnknown: boolean;
  /** The pod is from a dump, where a status names an image in its runtime's own words. */
  isRestored: boolean;
  machine(): Usage;
  /** The bytes that a container uses. */
  memoryOf(container: Container): number;
  /** A file that the kernel provides, under /proc or /sys. Null if there is none, and undefined if unknown. */
  kernelFile(sync: PodSync, container: Container, path: string): string | null | undefined;
  /** Whether a volume of the pod has yet to be attached to this node. */
  awaitsAttachment(): boolean;
  newAddress(): string;
  pullImage(container: Container): void;
  /** Records an event about the pod, or about one of its containers. */
  tell(type: "Normal" | "Warning", reason: string, message: string, container?: Container): void;
  /** Called after each change to the pod's status. */
  onStatus(sync: PodSync): void;
}

/** `pod` and `runtime` are replaced as steps are taken. */
export interface PodSync {
  pod: Pod;
  runtime: Runtime;
  readonly around: Surroundings;
}

const IMAGES_OWN: Process = {
  state: { type: "unknown" },
  todo: [],
  code: 0,
  directory: "/",
  variables: new Map(),
};

/** A container that started with nothing to follow, or before a dump, has no record until it needs one. */
export function lifeOf({ pod, runtime, around }: PodSync, container: Container): Life {
  const known = runtime.lives.get(container.name);
  if (known) return known;
  const { state, image } = containerStatusOf(pod, container.name) ?? {};
  return {
    startedAt: timeOf(state?.running?.startedAt),
    image: around.isRestored ? container.image : image,
    processes: state?.running ? [IMAGES_OWN] : [],
    log: { text: "", isWhole: false },
    streaks: {},
  };
}

export function changeLife(sync: PodSync, container: Container, change: Partial<Life>): void {
  const life = Object.assign(shallowCopy(lifeOf(sync, container)), change);
  const lives = new Map(sync.runtime.lives).set(container.name, life);
  const { opaque } = sync.runtime;
  const wasOpaque = !sync.runtime.lives.has(container.name) && statusOf(sync, container).state?.running;
  sync.runtime = { ...sync.runtime, lives, opaque: wasOpaque ? [...opaque, container.name] : opaque };
}

export function statusOf({ pod }: PodSync, { name }: Container): ContainerStatus {
  return containerStatusOf(pod, name) ?? { name, ready: false, restartCount: 0 };
}

export function runningIn(sync: PodSync, containers = allContainers(sync.pod.spec)): Container[] {
  return containers.filter((container) => statusOf(sync, container).state?.running);
}

/** The spec with the resources that the kubelet has agreed to. It is the pod's own unless a resize waits. */
export function allocatedSpec(pod: Pod, { allocated }: Runtime): PodSpec {
  if (allocated === undefined) return reportedAllocation(pod);
  const agreed = allContainers(allocated);
  return withResources(pod.spec, ({ name }) => agreed.find((each) => each.name === name)?.resources ?? {});
}

export function asAllocated({ pod, runtime }: PodSync, container: Container): Container {
  const spec = allocatedSpec(pod, runtime);
  return spec === pod.spec ? container : allContainers(spec).find(({ name }) => name === container.name)!;
}
