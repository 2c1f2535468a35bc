/** Starts an admitted pod. Replicas that start in the same second, and need no more care, share the work. */
import { conditionOf, withCondition } from "../../api/metadata.ts";
import { allContainers, withStatus } from "../../api/pods.ts";
import { sharedByReplicas } from "../../api/resources.ts";
import type { Container, Pod, PodStatus } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { equal, shallowCopy, without } from "../../base/records.ts";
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
import { assumed } from "../../world/caveats.ts";
import { topOwnerOf } from "../../world/workloads.ts";
import { isSelfContained, volumeFaults } from "../../kubelet/life/volumes.ts";
import type { World } from "../../world/world.ts";
import { unattachedDisks } from "../storage/attachments.ts";
import { lookAgain } from "./pod_worker.ts";
import { beginSync, eventsOf, newAddress, pullImage, storeSync } from "./surroundings.ts";

/** The latest replica that came to rest at once, as it arrived, and the statuses that it went through. */
interface LastStart {
  hasReferences: boolean;
  /** Its containers name no command, so no pod's name, variables or files can change what they do. */
  isBlind: boolean;
  pod?: Pod;
  now?: number;
  isFolded?: boolean;
  statuses?: PodStatus[];
}

const lastStart = sharedByReplicas((spec): LastStart => ({
  hasReferences: allContainers(spec).some((container) => environmentReferences(container).length > 0) ||
    (spec.volumes ?? []).some((volume) => !isSelfContained(volume) || volumeReferences(volume).length > 0),
  isBlind: !allContainers(spec).some(namesCommand),
  pod: undefined,
  now: undefined,
  isFolded: undefined,
  statuses: undefined,
}));

function namesCommand(
  { command, args, lifecycle, startupProbe, livenessProbe, readinessProbe }: Container,
): boolean {
  return Boolean(
    command ?? args ?? lifecycle?.postStart ?? startupProbe?.exec ?? livenessProbe?.exec ??
      readinessProbe?.exec,
  );
}

export function startPod(world: World, pod: Pod, hostIP: string | undefined): void {
  const last = lastStart(pod.spec);
  const isAlike = last.now === world.now && !pod.spec.resourceClaims &&
    last.isFolded === world.hooks.foldsSteps &&
    // Only the pods that one request made share their owner references.
    (last.isBlind || last.pod!.metadata.ownerReferences === pod.metadata.ownerReferences) &&
    last.pod!.metadata.generation === pod.metadata.generation && equal(last.pod!.status, pod.status) &&
    !(last.hasReferences && lacksSomething(world, pod));
  if (isAlike) return startLike(world, pod, last.statuses!, hostIP);

  const statuses: PodStatus[] = [];
  const admitted = withStatus(pod, admittedStatus(withGatesOpen(world, pod), hostIP, world.now));
  const sync = beginSync(world, admitted, statuses);
  sync.around.onStatus(sync);
  const next = syncPod(sync);
  if (next === Infinity && isAtRest(sync)) {
    const isFolded = world.hooks.foldsSteps;
    Object.assign(last, { pod, now: world.now, isFolded, statuses: isFolded ? [sync.pod.status] : statuses });
    updateStatus(world, pod, sync.pod.status);
  } else {
    storeSync(world, sync);
    lookAgain(world, pod, next);
  }
}

/** The controller that sets a readiness gate is not here, so a check takes it to do its work. */
function withGatesOpen(world: World, pod: Pod): Pod {
  if (!world.hooks.caveats || !pod.spec.readinessGates) return pod;
  const conditions = pod.spec.readinessGates.map(({ conditionType }) => conditionType)
    .filter((type) => !conditionOf(pod, type))
    .reduce(
      (all, type) => withCondition(all, { type, status: "True" }, world.now),
      pod.status?.conditions ?? [],
    );
  assumed(world, topOwnerOf(world, pod) ?? pod, "a controller is taken to open the readiness gates");
  return { ...pod, status: { ...pod.status, conditions } };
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
  return mountFaults(pod, source).length + volumeFaults(pod, source).length +
          unattachedDisks(world, pod).length > 0 ||
    allContainers(pod.spec).some((each) => configFault(pod, each, source));
}

function startLike(world: World, pod: Pod, statuses: PodStatus[], hostIP: string | undefined): void {
  const podIP = newAddress(world, pod, hostIP);
  for (const like of statuses) {
    const status = shallowCopy(like);
    if (like.podIP) status.podIPs = [{ ip: status.podIP = podIP }];
    if (hostIP) status.hostIPs = [{ ip: status.hostIP = hostIP }];
    updateStatus(world, pod, hostIP || !like.hostIP ? status : without(status, "hostIP", "hostIPs"));
  }
  if (world.hooks.warningsOnly) return;
  for (const container of allContainers(pod.spec)) {
    announceStart(container, {
      pullImage: () => pullImage(world, pod, container),
      tell: eventsOf(world, pod),
    });
  }
}
