/** What must hold while nodes are drained and tainted. */
import type { Pod } from "../../lib/api/types.ts";
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { appOf, bindingIn, deletionIn, isLive, isServing, isUnruly, type Monitor, podsOf } from "./play.ts";

export function countOf(amount: number | string, whole: number, round: (n: number) => number): number {
  return typeof amount === "number" ? amount : round(parseInt(amount) * whole / 100);
}

export const budgetIsKept: Monitor = {
  afterWrite({ store, seen }, write) {
    const { pod, reason } = deletionIn(write) ?? {};
    if (!pod || reason !== "EvictionByEvictionAPI" || appOf(pod) !== "web" || !isServing(pod)) return;
    const replicas = store.get("Deployment", "default", "web")!.spec.replicas!;
    const { minAvailable, maxUnavailable } = store.get("PodDisruptionBudget", "default", "web")!.spec!;
    const floor = minAvailable === undefined
      ? replicas - countOf(maxUnavailable!, replicas, Math.ceil)
      : countOf(minAvailable, replicas, Math.ceil);
    const left = podsOf(store, "web").filter(isServing).length;
    seen("an eviction uses up the budget", left === floor);
    assert(
      left >= floor,
      `Evicting ${pod.metadata.name} left ${left} pods, and the budget asks for ${floor}`,
    );
  },
};

export const drainLeavesDaemons: Monitor = {
  afterCommand({ store, command, seen }, exitCode) {
    const node = /^kubectl drain (\S+)/.exec(command)?.[1];
    if (!node || exitCode !== 0) return;
    seen("a drain succeeds");
    const left = store.list("Pod").filter((pod) => pod.spec.nodeName === node && !isUnruly(pod));
    const others = left.filter(({ metadata }) => metadata.ownerReferences?.[0].kind !== "DaemonSet");
    assertEquals(others.map(({ metadata }) => metadata.name), [], `Pods are left on ${node}`);
  },
  afterWrite(_, write) {
    const { pod, reason } = deletionIn(write) ?? {};
    assert(!pod || reason !== "EvictionByEvictionAPI" || appOf(pod) !== "agent", "A drain evicted a daemon");
  },
};

export const closedNodesGetNoPods: Monitor = {
  afterWrite({ store, seen }, write) {
    const pod = bindingIn(write);
    if (!pod || appOf(pod) === "agent" || isUnruly(pod)) return;
    const closed = store.list("Node").filter(({ spec }) => spec?.unschedulable).map(({ metadata }) =>
      metadata.name
    );
    seen("a pod is placed while a node is cordoned", closed.length > 0);
    assert(!closed.includes(pod.spec.nodeName!), `${pod.metadata.name} went to a cordoned node`);
  },
};

/** Keeps its own clock for each node's NoExecute taint, and says nothing of a spell in which the node had two. */
export function patienceIsExact(): Monitor {
  const spells = new Map<string, { key: string; since: number; mixed: boolean }>();
  const arrivals = new Map<string, number>();

  function deadlineOf({ metadata, spec }: Pod): number | undefined {
    const spell = spells.get(spec.nodeName ?? "");
    if (!spell) return Infinity;
    if (spell.mixed || metadata.namespace !== "default") return undefined;
    const toleration = spec.tolerations?.find(({ key }) => key === spell.key);
    const start = Math.max(spell.since, arrivals.get(metadata.uid!)!);
    return start + (toleration ? toleration.tolerationSeconds ?? Infinity : 0);
  }

  return {
    afterWrite({ store, now, seen }, write) {
      const bound = bindingIn(write);
      if (bound) arrivals.set(bound.metadata.uid!, now);
      if (write.kind === "Node") {
        const { name } = write.after!.metadata;
        const taints = store.get("Node", "", name)!.spec?.taints?.filter(({ effect }) =>
          effect === "NoExecute"
        ) ?? [];
        const spell = spells.get(name) ?? { key: taints[0]?.key, since: now, mixed: false };
        spell.mixed ||= taints.some(({ key }) => key !== spell.key);
        if (taints.length === 0) spells.delete(name);
        else spells.set(name, spell);
      }
      const { pod, reason } = deletionIn(write) ?? {};
      if (!pod || reason !== "DeletionByTaintManager") return;
      seen("a toleration runs out", now > (spells.get(pod.spec.nodeName!)?.since ?? now));
      assertEquals(now, deadlineOf(pod) ?? now, `${pod.metadata.name} was deleted at the wrong time`);
    },
    afterCommand({ store, now }) {
      for (const pod of store.list("Pod", "default").filter(isLive)) {
        assert(now < (deadlineOf(pod) ?? Infinity), `${pod.metadata.name} has outstayed its toleration`);
      }
    },
  };
}
