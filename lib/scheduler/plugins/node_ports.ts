/** A port on the node itself can serve only one pod. With `hostNetwork`, every container port is one. */
import { type HostPort, hostPortsClash } from "../../api/pods.ts";
import type { Pod, PodSpec } from "../../api/types.ts";
import { departedPod, everyPod, isNewNode } from "../changes.ts";
import { also, type Failure, type Filter, type Plugin } from "../framework.ts";
import type { NodeInfo } from "../node_info.ts";
import { listPods, podNames } from "../pod_names.ts";
import { needsOf } from "../requests.ts";

const portsOf = (spec: PodSpec): HostPort[] => needsOf(spec).hostPorts;

export const nodePorts = (): Plugin => ({
  filter({ pod }) {
    const wanted = portsOf(pod.spec);
    if (wanted.length === 0) return undefined;
    const filter: Filter = (node) => {
      let failures: Failure[] | undefined;
      for (const port of wanted) {
        if (node.hostPorts.some((held) => hostPortsClash(held, port))) {
          failures = also(failures, taken(pod, port, node));
        }
      }
      return failures;
    };
    filter.gist = (index, loads) => loads.portsTaken(wanted)[index];
    return filter;
  },

  sift(pod, crowd) {
    const { indexes, start, end, loads } = crowd;
    const isTaken = loads.portsTaken(portsOf(pod.spec));
    let kept = start;
    for (let i = start; i < end; i++) if (!isTaken[indexes[i]]) indexes[kept++] = indexes[i];
    crowd.end = kept;
  },

  retry(change) {
    if (isNewNode(change)) return everyPod;
    const departed = departedPod(change);
    return departed && ((pod) => portsOf(pod.spec).some((port) => holds(departed, port)));
  },
});

function holds(pod: Pod, port: HostPort): boolean {
  return portsOf(pod.spec).some((held) => hostPortsClash(held, port));
}

function taken(pod: Pod, wanted: HostPort, node: NodeInfo): Failure {
  return {
    reason: "node(s) didn't have free ports for the requested pod ports",
    evictionMayHelp: true,
    explain() {
      const { port, protocol } = wanted;
      const pods = podNames(node.pods.filter((other) => holds(other, wanted)));
      return {
        detail: `host port ${port}/${protocol} is held by ${listPods(pod, pods)}`,
        facts: { type: "hostPort", port, protocol, pods },
      };
    },
  };
}
