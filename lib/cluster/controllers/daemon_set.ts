/** Keeps one pod of a DaemonSet on every node that it may run on. */
import { revisionHash } from "../../api/hash.ts";
import { byKey, isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { wantsNode } from "../../api/node_selector.ts";
import { isActive, isFinished, isReady } from "../../api/pods.ts";
import { equal, stableJson } from "../../api/records.ts";
import { untolerated } from "../../api/taints.ts";
import { timeOf } from "../../api/time.ts";
import type { DaemonSet, Node, Pod, PodSpec, PodTemplate, Toleration } from "../../api/types.ts";
import { updateStatus } from "../api_server.ts";
import { type Controller, enqueue, type World } from "../world.ts";
import { claim, watchOwned, watchSpec } from "./ownership.ts";
import { availablePods, createPods, deletePod, isHeldByRejections, nonZero } from "./pod_control.ts";
import { retryIfFailed } from "./retries.ts";

const KIND = "DaemonSet";
const REVISION_LABEL = "controller-revision-hash";

export const daemonSetController: Controller = {
  name: KIND,
  watches: {
    DaemonSet: watchSpec(KIND),
    Pod: watchOwned(KIND),
    Node(world, { before, after }) {
      if (
        before && after && equal(before.metadata.labels, after.metadata.labels) &&
        equal(before.spec, after.spec)
      ) return;
      for (const set of world.store.list(KIND)) enqueue(world, KIND, keyOf(set));
    },
  },
  reconcile(world, key) {
    const set = world.store.get(KIND, ...splitKey(key));
    if (set === undefined || isTerminating(set)) return;
    const template = daemonTemplate(set);
    const pods = claim(world, set, "Pod");
    const byNode = Map.groupBy(pods.filter((pod) => !isTerminating(pod)), targetNodeOf);
    const nodes = world.store.list("Node").sort(byKey);
    const wanted = nodes.filter((node) => suits(template.spec, node, ["NoSchedule", "NoExecute"]));
    const held = isHeldByRejections(world, set, pods);

    for (const node of nodes) {
      const here = (byNode.get(node.metadata.name) ?? []).sort(oldestFirst);
      // A NoSchedule taint stops a new daemon pod, but one that runs already stays.
      const keeper = suits(template.spec, node, ["NoExecute"]) ? here.find(isActive) : undefined;
      for (const pod of here) if (pod !== keeper && !(held && isFinished(pod))) deletePod(world, set, pod);
    }
    const occupied = new Set(pods.map(targetNodeOf));
    const bare = wanted.map((node) => node.metadata.name).filter((name) => !occupied.has(name));
    const refusal = bare.length > 0 &&
      createPods(world, set, template, bare.length, (pod, i) => pinnedTo(pod, bare[i]));
    retryIfFailed(world, KIND, key, Boolean(refusal));
    report(world, set, template, wanted, byNode);
  },
};

function suits(spec: PodSpec, node: Node, effects: string[]): boolean {
  return (!spec.nodeName || spec.nodeName === node.metadata.name) && wantsNode(spec, node) &&
    untolerated(node.spec?.taints, spec.tolerations, effects).length === 0;
}

function oldestFirst(a: Pod, b: Pod): number {
  return timeOf(a.metadata.creationTimestamp) - timeOf(b.metadata.creationTimestamp) || byKey(a, b);
}

/** A daemon must outlast its node's troubles, so it tolerates the taints that stand for them. */
function daemonTemplate({ spec: { template } }: DaemonSet): PodTemplate {
  const tolerate = (effect: string, ...troubles: string[]): Toleration[] =>
    troubles.map((trouble) => ({ key: `node.kubernetes.io/${trouble}`, operator: "Exists", effect }));
  const added = [
    ...tolerate("NoExecute", "not-ready", "unreachable"),
    ...tolerate("NoSchedule", "disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"),
    ...template.spec.hostNetwork ? tolerate("NoSchedule", "network-unavailable") : [],
  ];
  const declared = (template.spec.tolerations ?? []).map((mine) =>
    added.find(({ key, effect }) =>
      mine.key === key && mine.effect === effect && mine.operator === "Exists"
    ) ?? mine
  );
  return {
    metadata: {
      ...template.metadata,
      labels: { ...template.metadata?.labels, [REVISION_LABEL]: revisionHash(stableJson(template)) },
    },
    spec: { ...template.spec, tolerations: [...new Set([...declared, ...added])] },
  };
}

/** The scheduler still places a daemon pod, but its node affinity leaves one choice. */
function pinnedTo(pod: Pod, node: string): Pod {
  const { affinity } = pod.spec;
  const nodeSelectorTerms = [{ matchFields: [{ key: "metadata.name", operator: "In", values: [node] }] }];
  const nodeAffinity = {
    ...affinity?.nodeAffinity,
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms },
  };
  return { ...pod, spec: { ...pod.spec, affinity: { ...affinity, nodeAffinity } } };
}

function targetNodeOf({ spec }: Pod): string | undefined {
  const required = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return spec.nodeName ?? required?.nodeSelectorTerms[0]?.matchFields?.[0]?.values?.[0];
}

function report(
  world: World,
  set: DaemonSet,
  template: PodTemplate,
  wanted: Node[],
  byNode: Map<string | undefined, Pod[]>,
): void {
  const pods = wanted.flatMap((node) => byNode.get(node.metadata.name)?.slice(0, 1) ?? []);
  const available = availablePods(world, set, pods, set.spec.minReadySeconds).length;
  const revision = template.metadata!.labels![REVISION_LABEL];
  const occupied = [...byNode.keys()].filter((name) =>
    name !== undefined && world.store.get("Node", "", name)
  );
  updateStatus(world, set, {
    currentNumberScheduled: pods.length,
    desiredNumberScheduled: wanted.length,
    numberMisscheduled: occupied.length - pods.length,
    numberReady: pods.filter(isReady).length,
    ...nonZero({
      numberAvailable: available,
      numberUnavailable: wanted.length - available,
      updatedNumberScheduled: pods.filter((pod) => pod.metadata.labels?.[REVISION_LABEL] === revision).length,
    }),
    observedGeneration: set.metadata.generation,
  });
}
