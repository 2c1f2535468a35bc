/** Registers a node, and admits and starts the pods that are bound to it. */
import { allContainers } from "../../api/pods.ts";
import type { Node, Pod } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { admit } from "../../kubelet/admit.ts";
import { hostOf } from "../../kubelet/host.ts";
import { rejectedStatus, runningStatus } from "../../kubelet/pod_status.ts";
import { recordEvent } from "../../world/events.ts";
import { isNodeUp } from "../../world/metrics/usage.ts";
import { type Controller, defineMemory, enqueue, type World } from "../../world/world.ts";
import { announceStart, endPod } from "./containers.ts";
import { pressuresOn } from "./eviction.ts";
import { reportHealthy } from "./node_status.ts";
import { remember } from "./records.ts";
import { admittedPods, isArrival, tenantsOf } from "./tenants.ts";

const NAME = "kubelet-admission";

const PREEMPTED = {
  reason: "Preempting",
  message: "Preempted in order to admit critical pod",
  disruption: "Pod was preempted by Kubelet to accommodate a critical pod.",
};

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
    if (hostOf(node).readiness === undefined) reportHealthy(world, node);
    if (!isNodeUp(world, name)) return;

    const tenants = tenantsOf(world, name);
    const occupancy = {
      used: tenants,
      admitted: () => admittedPods(world, name),
      pressures: pressuresOn(world, name),
    };
    for (const pod of [...tenants.arrivals]) {
      const { rejection, preempted } = admit(pod, node, occupancy);
      preempted?.forEach((victim) => endPod(world, victim, "Warning", PREEMPTED));
      if (rejection === undefined) start(world, node, pod);
      else {
        recordEvent(world, pod, "kubelet", "Warning", rejection.reason, rejection.message);
        remember(world, pod, { isRejected: true });
        updateStatus(world, pod, rejectedStatus(pod, rejection, world.now));
      }
    }
  },
};

function start(world: World, node: Node, pod: Pod): void {
  const hostIP = hostOf(node).ip;
  const podIP = pod.spec.hostNetwork && hostIP ? hostIP : nextPodIP(world, pod.spec.nodeName!);
  updateStatus(world, pod, runningStatus(pod, { hostIP, podIP }, world.now));
  for (const { name } of allContainers(pod.spec)) announceStart(world, pod, name);
}

/** Each node's next address, as the number of its subnet times 256 plus how many it has given out. */
const nextAddresses = defineMemory<number>("pod addresses");

/** Each node hands out the addresses of its own /24 in turn. */
function nextPodIP(world: World, node: string): string {
  const next = nextAddresses.get(world, node) ?? nextAddresses.all(world).size << 8;
  const [subnet, used] = [next >> 8, next & 255];
  nextAddresses.set(world, node, subnet << 8 | (used + 1) % 253);
  return `10.${244 - (subnet >> 8) % 128}.${subnet & 255}.${2 + used}`;
}
