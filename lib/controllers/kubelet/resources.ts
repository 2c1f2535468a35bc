/** Meets a node's demand: kills for memory, shares out the CPU, and evicts under pressure. */
import { allContainers, containerStatusOf } from "../../api/pods.ts";
import type { Change, Node } from "../../api/types.ts";
import { timestamp } from "../../base/time.ts";
import { shareCpu } from "../../kubelet/cpu.ts";
import { emptyDirsOf } from "../../kubelet/life/demand.ts";
import { KILLED } from "../../kubelet/life/steps.ts";
import { exit } from "../../kubelet/life/transitions.ts";
import { capacityOf, type PodLoad } from "../../kubelet/load.ts";
import { SETTINGS_ANNOTATION, settingsFault } from "../../kubelet/node_settings.ts";
import { type OomKill, oomKills } from "../../kubelet/oom.ts";
import { recordEvent } from "../../world/events.ts";
import { demandOf } from "../../world/metrics/demand.ts";
import { wakeAutoscalers } from "../../world/metrics/hpa_schedule.ts";
import { isNodeUp, measured, perRunningContainer } from "../../world/metrics/usage.ts";
import { runtimeOf } from "../../world/runtimes.ts";
import { type Controller, enqueue, wakeAt, type World } from "../../world/world.ts";
import { meterCpu, stopMeters } from "./cgroups.ts";
import { forgetPressure, manageEvictions } from "./eviction.ts";
import { cameUp } from "./node_status.ts";
import { actOn } from "./pod_worker.ts";
import { remember } from "./records.ts";
import { retryResizes } from "./resizes.ts";
import { admittedPods } from "./tenants.ts";

const NAME = "kubelet";

/** A key is the name of a node. An idle node is left alone until `demandController` says otherwise. */
export const kubeletResources: Controller = {
  name: NAME,
  watches: {
    Node(world, change) {
      const { name } = (change.after ?? change.before)!.metadata;
      if (change.after === undefined) forgetPressure(world, name);
      warnOfSettings(world, change);
      if (cameUp(change) || measured.get(world, name)) enqueue(world, NAME, name);
    },
    Pod(world, { before, after }) {
      const node = (after ?? before)!.spec.nodeName;
      if (node && measured.get(world, node)) enqueue(world, NAME, node);
    },
  },
  reconcile(world, name) {
    const before = measured.get(world, name);
    const stopAllMeters = (): void => before?.forEach((_, uid) => stopMeters(world, uid));
    measured.delete(world, name);
    retryResizes(world, name);
    wakeAutoscalers(world);
    if (!isNodeUp(world, name)) return stopAllMeters();
    const node = world.store.get("Node", "", name)!;
    const demands = demandsOn(world, name);
    const loads = shareCpu(capacityOf(node, "cpu"), demands);
    loads.forEach((load, i) => meterCpu(world, node, demands[i], load));
    if (loads.length === 0) stopAllMeters();
    else measured.set(world, name, new Map(loads.map((load) => [load.pod.metadata.uid!, load])));

    // A kill changes the demand, and so brings the node back here.
    const kills = oomKills(node, demands, world.config.kubelet);
    if (kills.length > 0) return kills.forEach((each) => kill(world, node, each));
    const next = manageEvictions(world, node, loads);
    if (next < Infinity) wakeAt(world, NAME, name, next);
  },
};

/** A real kubelet would not start with such settings. This one says so, once, and keeps the cluster's. */
function warnOfSettings(world: World, { before, after }: Change<Node>): void {
  const fault = after && settingsFault(after);
  if (!fault || fault === (before && settingsFault(before))) return;
  const message = `The annotation ${SETTINGS_ANNOTATION} is ignored: ${fault}`;
  recordEvent(world, after, "podlab", "Warning", "InvalidKubeletConfig", message);
}

/** Every admitted pod, or none if all are idle. */
function demandsOn(world: World, node: string): PodLoad[] {
  const pods = admittedPods(world, node);
  const demands = pods.map((pod) => demandOf(world, pod));
  const volumes = pods.map((pod) => emptyDirsOf(pod, runtimeOf(world, pod)));
  if (!demands.some(Boolean) && !volumes.some(Boolean)) return [];
  return pods.map((pod, i) => ({
    pod,
    containers: perRunningContainer(pod, demands[i]),
    started: runtimeOf(world, pod).lives,
    emptyDirs: volumes[i],
  }));
}

function kill(world: World, node: Node, oomKill: OomKill): void {
  const [victim] = oomKill.ranking;
  const pod = world.store.get("Pod", victim.namespace, victim.pod);
  if (!pod || !containerStatusOf(pod, victim.container)?.state?.running) return;
  remember(world, pod, { lastKill: { ...oomKill, time: timestamp(world.now) } });
  if (oomKill.system) recordEvent(world, node, "kubelet", "Warning", "SystemOOM", "System OOM encountered");
  const container = allContainers(pod.spec).find(({ name }) => name === victim.container)!;
  actOn(world, pod, (sync) => exit(sync, container, KILLED, "OOMKilled"));
}
