/** Starts an admitted pod. Replicas that start in the same second, and need no more care, share the work. */
import { allContainers } from "../../api/pods.ts";
import { sharedByReplicas } from "../../api/resources.ts";
import type { Pod, PodStatus } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { equal } from "../../base/records.ts";
import { admittedStatus } from "../../kubelet/life/pod_status.ts";
import {
  configFault,
  environmentReferences,
  mountFaults,
  volumeReferences,
} from "../../kubelet/life/references.ts";
import type { PodSync } from "../../kubelet/life/sync.ts";
import { syncPod } from "../../kubelet/life/sync_pod.ts";
import { announceStart } from "../../kubelet/life/transitions.ts";
import { recordEvent } from "../../world/events.ts";
import type { World } from "../../world/world.ts";
import { lookAgain } from "./pod_worker.ts";
import { beginSync, newAddress, pullImage, storeSync } from "./surroundings.ts";

/** The latest replica that came to rest at once, as it arrived, and the status that it got. */
const lastStart = sharedByReplicas((
  spec,
): { hasReferences: boolean; pod?: Pod; now?: number; status?: PodStatus } => ({
  hasReferences: allContainers(spec).some((container) => environmentReferences(container).length > 0) ||
    (spec.volumes ?? []).some((volume) => volumeReferences(volume).length > 0),
}));

export function startPod(world: World, pod: Pod, hostIP: string | undefined): void {
  const last = lastStart(pod.spec);
  const isAlike = last.now === world.now && world.watchers.size === 0 &&
    last.pod!.metadata.generation === pod.metadata.generation && equal(last.pod!.status, pod.status) &&
    !(last.hasReferences && lacksSomething(world, pod));
  if (isAlike) return startLike(world, pod, last.status!, hostIP);

  const sync = beginSync(world, { ...pod, status: admittedStatus(pod, hostIP, world.now) });
  sync.around.onStatus(sync);
  const next = syncPod(sync);
  if (next === Infinity && isAtRest(sync)) {
    Object.assign(last, { pod, now: world.now, status: sync.pod.status });
    updateStatus(world, pod, sync.pod.status);
  } else {
    storeSync(world, sync);
    lookAgain(world, pod, next);
  }
}

/** Its containers run nothing that Podlab follows, so its status says all there is to say. */
function isAtRest({ pod, runtime }: PodSync): boolean {
  return pod.status?.phase === "Running" && !pod.spec.readinessGates && runtime.files.size === 0 &&
    [...runtime.lives.values()].every(({ log, processes }) =>
      !log.isWhole && log.text === "" && processes.every(({ state }) => state.type === "unknown")
    );
}

function lacksSomething(world: World, pod: Pod): boolean {
  const source = { objects: world.store, assumesAbsent: world.hooks.assumesAbsent ?? false };
  return mountFaults(pod, source).length > 0 ||
    allContainers(pod.spec).some((each) => configFault(pod, each, source));
}

function startLike(world: World, pod: Pod, like: PodStatus, hostIP: string | undefined): void {
  const podIP = newAddress(world, pod, hostIP);
  const {
    phase,
    qosClass,
    conditions,
    observedGeneration,
    startTime,
    containerStatuses,
    initContainerStatuses,
  } = like;
  const status: PodStatus = {
    phase,
    qosClass,
    conditions,
    observedGeneration,
    podIP,
    podIPs: [{ ip: podIP }],
    startTime,
    containerStatuses,
  };
  if (hostIP) Object.assign(status, { hostIP, hostIPs: [{ ip: hostIP }] });
  if (initContainerStatuses) status.initContainerStatuses = initContainerStatuses;
  updateStatus(world, pod, status);
  if (world.hooks.warningsOnly) return;
  for (const container of allContainers(pod.spec)) {
    announceStart(container, {
      pullImage: () => pullImage(world, pod, container),
      tell: (type, reason, message) => recordEvent(world, pod, "kubelet", type, reason, message),
    });
  }
}
