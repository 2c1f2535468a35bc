/** Registers a node, and admits and starts the pods that are bound to it. */
import { conditionOf } from "../../../api/metadata.ts";
import { allContainers } from "../../../api/pods.ts";
import type { Node, Pod } from "../../../api/types.ts";
import { admit } from "../../../kubelet/admit.ts";
import { rejectedStatus, runningStatus } from "../../../kubelet/pod_status.ts";
import { updateStatus } from "../../api_server.ts";
import { recordEvent } from "../../events.ts";
import { isNodeUp } from "../../usage.ts";
import { type Controller, defineMemory, enqueue, type World } from "../../world.ts";
import { announceStart, endPod } from "./containers.ts";
import { pressuresOn } from "./eviction.ts";
import { reportHealthy } from "./node_status.ts";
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
    if (conditionOf(node, "Ready") === undefined) reportHealthy(world, node);
    if (!isNodeUp(world, name)) return;

    const { arrivals, used } = tenantsOf(world, name);
    const occupancy = {
      used,
      admitted: () => admittedPods(world, name),
      pressures: pressuresOn(world, name),
    };
    for (const pod of [...arrivals]) {
      const { rejection, preempted } = admit(pod, node, occupancy);
      preempted?.forEach((victim) => endPod(world, victim, "Warning", PREEMPTED));
      if (rejection === undefined) start(world, node, pod);
      else {
        recordEvent(world, pod, "kubelet", "Warning", rejection.reason, rejection.message);
        updateStatus(world, pod, rejectedStatus(pod, rejection, world.now));
      }
    }
  },
};

function start(world: World, node: Node, pod: Pod): void {
  const hostIP = node.status?.addresses?.find(({ type }) => type === "InternalIP")?.address;
  const podIP = pod.spec.hostNetwork && hostIP ? hostIP : nextPodIP(world, node.metadata.name);
  updateStatus(world, pod, runningStatus(pod, { hostIP, podIP }, world.now));
  for (const { name } of allContainers(pod.spec)) announceStart(world, pod, name);
}

const subnets = defineMemory<{ index: number; used: number }>("pod subnets");

/** Each node hands out the addresses of its own /24 in turn. */
function nextPodIP(world: World, node: string): string {
  const { index, used } = subnets.get(world, node) ?? { index: subnets.all(world).size, used: 0 };
  subnets.set(world, node, { index, used: used + 1 });
  return `10.${244 - (index >> 8) % 128}.${index & 255}.${2 + used % 253}`;
}
