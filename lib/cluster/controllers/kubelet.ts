/** Every node's kubelet: it admits the pods that are bound to its node, starts them and stops them. */
import { conditionOf, isTerminating, withCondition } from "../../api/metadata.ts";
import { allContainers, isFinished, lastingContainers } from "../../api/pods.ts";
import type { Condition, Node, Pod } from "../../api/types.ts";
import { admitter } from "../../kubelet/admit.ts";
import { rejectedStatus, runningStatus } from "../../kubelet/pod_status.ts";
import { remove, updateStatus } from "../api_server.ts";
import { recordEvent } from "../events.ts";
import { podsOnNode } from "../lookups.ts";
import { type Controller, defineMemory, enqueue, type World } from "../world.ts";

const NAME = "kubelet";

const isNew = (pod: Pod): boolean => pod.status?.phase === "Pending" && pod.status.startTime === undefined;

/** A key is the name of a node. */
export const kubelet: Controller = {
  name: NAME,
  watches: {
    Node: (world, { after }) => after && enqueue(world, NAME, after.metadata.name),
    Pod(world, { after }) {
      if (after?.spec.nodeName && (isNew(after) || isTerminating(after))) {
        enqueue(world, NAME, after.spec.nodeName);
      }
    },
  },
  reconcile(world, name) {
    const node = world.store.get("Node", "", name);
    if (node === undefined) return;
    const ready = conditionOf(node, "Ready");
    if (ready === undefined) reportHealthy(world, node);
    else if (ready.status !== "True") return;

    const pods = podsOnNode(world, name);
    for (const pod of pods.filter(isTerminating)) stop(world, pod);
    const live = pods.filter((pod) => !isTerminating(pod) && !isFinished(pod));
    const arrivals = live.filter(isNew);
    if (arrivals.length === 0) return;
    const admit = admitter(node, live.filter((pod) => !isNew(pod)));
    for (const pod of arrivals) {
      const rejection = admit(pod);
      if (rejection === undefined) start(world, node, pod);
      else {
        recordEvent(world, pod, NAME, "Warning", rejection.reason, rejection.message);
        updateStatus(world, pod, rejectedStatus(pod, rejection, world.now));
      }
    }
  },
};

const HEALTHY: Condition[] = [
  {
    type: "MemoryPressure",
    status: "False",
    reason: "KubeletHasSufficientMemory",
    message: "kubelet has sufficient memory available",
  },
  {
    type: "DiskPressure",
    status: "False",
    reason: "KubeletHasNoDiskPressure",
    message: "kubelet has no disk pressure",
  },
  {
    type: "PIDPressure",
    status: "False",
    reason: "KubeletHasSufficientPID",
    message: "kubelet has sufficient PID available",
  },
  { type: "Ready", status: "True", reason: "KubeletReady", message: "kubelet is posting ready status" },
];

function reportHealthy(world: World, node: Node): void {
  const missing = HEALTHY.filter(({ type }) => !conditionOf(node, type));
  const conditions = missing.reduce(
    (all, each) => withCondition(all, each, world.now),
    node.status?.conditions ?? [],
  );
  updateStatus(world, node, { ...node.status, conditions });
}

function start(world: World, node: Node, pod: Pod): void {
  const hostIP = node.status?.addresses?.find(({ type }) => type === "InternalIP")?.address;
  const podIP = pod.spec.hostNetwork && hostIP ? hostIP : nextPodIP(world, node.metadata.name);
  updateStatus(world, pod, runningStatus(pod, { hostIP, podIP }, world.now));
  for (const { name } of allContainers(pod.spec)) {
    recordEvent(world, pod, NAME, "Normal", "Created", `Created container: ${name}`);
    recordEvent(world, pod, NAME, "Normal", "Started", `Started container ${name}`);
  }
}

function stop(world: World, pod: Pod): void {
  if (!pod.metadata.deletionGracePeriodSeconds) return;
  for (const { name } of pod.status?.phase === "Running" ? lastingContainers(pod.spec) : []) {
    recordEvent(world, pod, NAME, "Normal", "Killing", `Stopping container ${name}`);
  }
  remove(world, pod, { gracePeriod: 0 });
}

const subnets = defineMemory<{ index: number; used: number }>("pod subnets");

/** Each node hands out the addresses of its own /24 in turn. */
function nextPodIP(world: World, node: string): string {
  const { index, used } = subnets.get(world, node) ?? { index: subnets.all(world).size, used: 0 };
  subnets.set(world, node, { index, used: used + 1 });
  return `10.${244 - (index >> 8) % 128}.${index & 255}.${2 + used % 253}`;
}
