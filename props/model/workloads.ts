/** What the workload controllers promise, whatever happens to their pods. */
import { conditionOf } from "../../lib/api/metadata.ts";
import type { Change, Pod, ReplicaSet } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { targetNodeOf } from "../../lib/controllers/daemon_set/pods.ts";
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { COMPLETIONS } from "../arbitraries/stories.ts";
import { countOf } from "./disruptions.ts";
import { appOf, deletionIn, imageOf, isLive, isServing, type Monitor, podsOf } from "./play.ts";

export const rolloutStaysInBounds: Monitor = {
  afterWrite({ store, command, seen }, write) {
    const web = store.get("Deployment", "default", "web");
    if (!web || /kubectl (scale|apply)/.test(command)) return;
    const replicas = web.spec.replicas!;
    const { maxSurge, maxUnavailable } = web.spec.strategy!.rollingUpdate!;

    const { before, after } = write as Change<ReplicaSet>;
    if (write.kind === "ReplicaSet" && after && after.spec.replicas! > (before?.spec.replicas ?? 0)) {
      const asked = sum(store.list("ReplicaSet", "default"), ({ spec }) => spec.replicas!);
      seen("a rollout surges", asked > replicas);
      assert(
        asked <= replicas + countOf(maxSurge!, replicas, Math.ceil),
        `${asked} pods for ${replicas} replicas`,
      );
    }

    const { pod, reason } = deletionIn(write) ?? {};
    if (pod && !reason && appOf(pod) === "web" && isServing(pod)) {
      const left = podsOf(store, "web").filter(isServing).length;
      seen("a rollout dips", left < replicas);
      assert(
        left >= replicas - countOf(maxUnavailable!, replicas, Math.floor),
        `${left} of ${replicas} are left`,
      );
    }
  },
};

export const replicaSetsKeepCount: Monitor = {
  afterCommand({ store, seen }) {
    const pods = podsOf(store, "web");
    // Replacements for pods that a kubelet has failed may be held back for a while.
    const mayLag = pods.some(({ status }) => status?.phase === "Failed");
    for (const { metadata: { uid, name }, spec } of store.list("ReplicaSet", "default")) {
      const live = pods.filter((pod) => isLive(pod) && pod.metadata.ownerReferences?.[0].uid === uid).length;
      assert(
        live === spec.replicas || mayLag && live < spec.replicas!,
        `${name} has ${live} of ${spec.replicas}`,
      );
    }
    seen("a pod is stuck terminating", pods.some(({ metadata }) => metadata.deletionTimestamp));
  },
};

const ordinalOf = ({ metadata }: Pod): number => Number(metadata.name.split("-")[1]);

export const statefulSetKeepsOrder: Monitor = {
  afterWrite({ store, seen }, write) {
    const { before, after } = write as Change<Pod>;
    if (write.kind !== "Pod" || appOf((after ?? before)!) !== "db") return;
    const pods = podsOf(store, "db");
    if (!before) {
      const below = pods.filter((each) => ordinalOf(each) < ordinalOf(after!) && isServing(each));
      assertEquals(below.length, ordinalOf(after!), `${after!.metadata.name} came before its turn`);
    }

    const { pod, reason } = deletionIn(write) ?? {};
    if (!pod || reason) return;
    const { replicas, template } = store.get("StatefulSet", "default", "db")!.spec;
    const above = pods.filter((each) => ordinalOf(each) > ordinalOf(pod));
    const isSurplus = ordinalOf(pod) >= replicas!;
    seen(isSurplus ? "a member is scaled away" : "a member is updated");
    const updated = above.filter((each) => isServing(each) && imageOf(each) === imageOf(template));
    const expected = isSurplus ? 0 : replicas! - 1 - ordinalOf(pod);
    assertEquals(
      [above.length, updated.length],
      [expected, expected],
      `${pod.metadata.name} went before its turn`,
    );
  },
};

/** A daemon has no right to room: on a node that others have filled, it stays Pending. */
export function awaitsRoom(pod: Pod): boolean {
  return /Insufficient|Too many pods/.test(conditionOf(pod, "PodScheduled")?.message ?? "");
}

function isOnOrAwaitsRoom(pod: Pod, node: string): boolean {
  return pod.spec.nodeName ? pod.spec.nodeName === node : targetNodeOf(pod) === node && awaitsRoom(pod);
}

export const oneDaemonPerNode: Monitor = {
  afterCommand({ store, seen }) {
    if (!store.get("DaemonSet", "default", "agent")) return;
    for (const { metadata: { name }, spec } of store.list("Node")) {
      const taints = (spec?.taints ?? []).map(({ key }) => key);
      const here = podsOf(store, "agent").filter((pod) => isLive(pod) && isOnOrAwaitsRoom(pod, name)).length;
      const isBarred = taints.some((key) => !key.startsWith("node.kubernetes.io/"));
      const isWell = taints.every((key) => key === "node.kubernetes.io/unschedulable");
      const isStopping = podsOf(store, "agent").some((pod) => pod.spec.nodeName === name && !isLive(pod));
      seen("a worker is barred", taints.includes("repair"));
      const allowed = isBarred ? [0] : isWell && !isStopping ? [1] : [0, 1];
      assert(allowed.includes(here), `${name} has ${here} daemons`);
    }
  },
};

export const jobKeepsItsPace: Monitor = {
  afterWrite({ store, seen }, write) {
    if (write.kind !== "Pod" || write.before || appOf(write.after as Pod) !== "batch") return;
    const { spec: { parallelism }, status } = store.get("Job", "default", "batch")!;
    const live = podsOf(store, "batch").filter(isLive).length;
    seen("a lost pod is replaced", (status?.failed ?? 0) > 0);
    assert(
      live <= Math.min(parallelism!, COMPLETIONS - (status?.succeeded ?? 0)),
      `The Job runs ${live} pods`,
    );
  },
};
