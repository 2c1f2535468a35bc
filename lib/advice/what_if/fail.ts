/** What if some nodes die, all at once, and stay dead? */
import { tolerates } from "../../api/matching/taints.ts";
import { isKind, isTerminating } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { isScalable } from "../../api/workloads.ts";
import { failNode } from "../../cluster/node_failure.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { sleep } from "../../world/loop.ts";
import { podsOf } from "../../world/workloads.ts";
import { named } from "../survey.ts";
import { hasRecovered, type Trial, waitFor } from "./trial.ts";

const UNREACHABLE = "node.kubernetes.io/unreachable";
/** Enough for the control plane to notice, and to taint the nodes. */
const NOTICE_SECONDS = 60;
/** A pod that would sit out a longer outage counts as one that never leaves. */
const LONGEST_STAY = 86_400;

export function failNodes(trial: Trial, nodes: string[]): void {
  const { world } = trial;
  const stays = nodes.flatMap((node) => podsOnNode(world, node)).map(stayOf).filter((stay) =>
    stay <= LONGEST_STAY
  );
  for (const node of nodes) failNode(world, node);
  sleep(world, NOTICE_SECONDS + stays.reduce((a, b) => Math.max(a, b), 0));
  waitFor(trial, () => hasRecovered(trial));

  const dead = new Set<string | undefined>(nodes);
  for (const { before: { object }, ready, readyBefore } of trial.accounts.values()) {
    if (!isScalable(object) || ready >= readyBefore) continue;
    // Other controllers replace a pod as soon as it is Terminating.
    const stranded = podsOf(world, object).filter((pod) =>
      dead.has(pod.spec.nodeName) && !isFinished(pod) &&
      (!isTerminating(pod) || isKind(object, "StatefulSet"))
    );
    if (stranded.length === 0) continue;
    const pods = stranded.map(({ metadata }) => metadata.name);
    const subject = pods.length === 1 ? `pod/${pods[0]} is` : `${pods.length} pods are`;
    const message = `${subject} never replaced: ${whyStranded(object, stranded[0])}`;
    trial.stuck.push({ type: "stranded", ...named(object), pods, message });
  }
}

/** How long a pod tolerates a node that cannot be reached. */
function stayOf({ spec }: Pod): number {
  const taint = { key: UNREACHABLE, effect: "NoExecute" } as const;
  const matching = (spec.tolerations ?? []).filter((toleration) => tolerates(toleration, taint));
  return matching.length === 0 ? 0 : Math.min(...matching.map((each) => each.tolerationSeconds ?? Infinity));
}

function whyStranded(owner: KubeObject, pod: Pod): string {
  if (isTerminating(pod)) {
    return `a ${owner.kind} waits until the old pod is gone, and on a dead node it stays Terminating. ` +
      "Delete the Node, or taint it node.kubernetes.io/out-of-service";
  }
  return stayOf(pod) > LONGEST_STAY
    ? `a toleration of ${UNREACHABLE} keeps it on its dead node`
    : "the control plane holds evictions back when this much of the cluster is down";
}
