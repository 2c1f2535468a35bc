/** Registers a node, and admits and starts the pods that are bound to it. */
import { updateStatus } from "../../apiserver/calls.ts";
import { admit, type Occupancy } from "../../kubelet/admit.ts";
import { hostOf } from "../../kubelet/host.ts";
import { rejectedStatus } from "../../kubelet/life/pod_status.ts";
import { endPod, PREEMPTED } from "../../kubelet/life/sync_pod.ts";
import { unsafeSysctlsOf } from "../../kubelet/node_settings.ts";
import { recordEvent } from "../../world/events.ts";
import { isNodeUp } from "../../world/metrics/usage.ts";
import { type Controller, enqueue } from "../../world/world.ts";
import { assumedSysctls } from "./dumped_sysctls.ts";
import { awaitsStorage } from "../storage/attachments.ts";
import { pressuresOn } from "./eviction.ts";
import { reportHealthy } from "./node_status.ts";
import { actOn } from "./pod_worker.ts";
import { remember } from "./records.ts";
import { roomTaken } from "./resizes.ts";
import { startPod } from "./starting.ts";
import { admittedPods, isArrival, tenantsOf } from "./tenants.ts";

const NAME = "kubelet-admission";

/** A key is the name of a node. */
export const kubeletAdmission: Controller = {
  name: NAME,
  watches: {
    Node: (world, { after }) => after && enqueue(world, NAME, after.metadata.name),
    Pod(world, { after }) {
      if (after?.spec.nodeName && isArrival(after)) enqueue(world, NAME, after.spec.nodeName);
    },
  },
  reconcile(world, name) {
    const node = world.store.get("Node", "", name);
    if (node === undefined) return;
    const { readiness, ip } = hostOf(node);
    if (readiness === undefined) reportHealthy(world, node);
    const { arrivals } = tenantsOf(world, name);
    if (arrivals.length === 0 || !isNodeUp(world, name)) return;

    const occupancy: Occupancy = {
      used: roomTaken(world, name),
      admitted: () => admittedPods(world, name),
      pressures: pressuresOn(world, name),
      unsafeSysctls: (pod) => [...unsafeSysctlsOf(node), ...assumedSysctls(world, pod, node)],
    };
    for (const pod of [...arrivals]) {
      // The scheduler binds a pod a few turns before its volumes are made, where a real one would wait.
      if (pod.spec.volumes && awaitsStorage(world, pod)) return enqueue(world, NAME, name);
      const { rejection, preempted } = admit(pod, node, occupancy);
      preempted?.forEach((victim) => actOn(world, victim, (sync) => endPod(sync, PREEMPTED)));
      if (rejection === undefined) startPod(world, pod, ip);
      else {
        recordEvent(world, pod, "kubelet", "Warning", rejection.reason, rejection.message);
        remember(world, pod, { isRejected: true });
        updateStatus(world, pod, rejectedStatus(pod, rejection, world.now));
      }
    }
  },
};
