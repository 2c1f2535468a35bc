/** What if some nodes die, all at once, and stay dead? */
import { isKind, isTerminating } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { goDuration } from "../../base/time.ts";
import { failNode } from "../../cluster/node_failure.ts";
import { secondsTolerated } from "../../controllers/nodes/no_execute.ts";
import { nodeMonitor } from "../../controllers/nodes/node_monitor.ts";
import { nodeTainter } from "../../controllers/nodes/node_tainter.ts";
import { taintEviction } from "../../controllers/nodes/taint_eviction.ts";
import { podsOf } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import { budgetFor, DAY, playUntil } from "../settling/play.ts";
import { named } from "../survey.ts";
import { hasRecovered, isShort, noteDeath, type Trial, waitFor } from "./trial.ts";

const UNREACHABLE = { key: "node.kubernetes.io/unreachable", effect: "NoExecute" } as const;
/** Between them, they take a silent node as far as the deletion of its pods. */
const EVICTORS = [nodeMonitor, nodeTainter, taintEviction].map(({ name }) => name);
/** A pod that would sit out a longer outage counts as one that never leaves. */
const LONGEST_STAY = 30 * DAY;
const STEPS = 100_000;

export function failNodes(trial: Trial, nodes: string[]): void {
  const { world, dead } = trial;
  for (const node of nodes) {
    failNode(world, node);
    noteDeath(trial, node);
  }
  const isOver = awaitEvictions(world);
  waitFor(trial, () => hasRecovered(trial));

  for (const account of trial.accounts.values()) {
    if (!isShort(world, account)) continue;
    const { object } = account.before;
    // Other controllers replace a pod as soon as it is Terminating.
    const stranded = podsOf(world, object).filter((pod) =>
      dead.has(pod.spec.nodeName) && !isFinished(pod) &&
      (!isTerminating(pod) || awaitsOldPods(object))
    );
    if (stranded.length === 0) continue;
    const pods = stranded.map(({ metadata }) => metadata.name);
    const subject = pods.length === 1 ? `pod/${pods[0]} is` : `${pods.length} pods are`;
    const cause = whyStranded(object, stranded[0], isOver);
    const message = `${subject} ${
      cause
        ? `never replaced: ${cause}`
        : `still not replaced after ${
          goDuration(Math.round(world.now - trial.baseline.world.now))
        }, where Podlab stops`
    }`;
    trial.stuck.push({ type: "stranded", ...named(object), pods, message });
  }
}

/** Runs until no taint or eviction is due, and says whether it got that far. */
function awaitEvictions(world: World): boolean {
  // Even the largest cluster has all its nodes tainted in a week.
  const [end, budget] = [world.now + LONGEST_STAY + 7 * DAY, budgetFor(world, STEPS)];
  while (budget.steps > 0) {
    const due = world.timers.all().filter(({ controller }) => EVICTORS.includes(controller)).map(({ at }) =>
      at
    );
    const last = due.reduce((latest, at) => at <= end ? Math.max(latest, at) : latest, -Infinity);
    if (last === -Infinity) return true;
    playUntil(world, last, budget);
  }
  return false;
}

function awaitsOldPods(owner: KubeObject): boolean {
  return isKind(owner, "Job") ? owner.spec.podReplacementPolicy === "Failed" : isKind(owner, "StatefulSet");
}

/** Undefined if its eviction may yet come. */
function whyStranded(owner: KubeObject, pod: Pod, isOver: boolean): string | undefined {
  if (isTerminating(pod)) {
    const rule = isKind(owner, "Job")
      ? `with ${
        owner.spec.podFailurePolicy ? "a podFailurePolicy" : "podReplacementPolicy: Failed"
      }, a Job waits until the old pod has stopped`
      : `a ${owner.kind} waits until the old pod is gone`;
    return `${rule}, and on a dead node it stays Terminating. ` +
      "Delete the Node, or taint it node.kubernetes.io/out-of-service";
  }
  if (secondsTolerated(pod, [UNREACHABLE]) > LONGEST_STAY) {
    return `a toleration of ${UNREACHABLE.key} keeps it on its dead node`;
  }
  return isOver ? "the control plane holds evictions back when this much of the cluster is down" : undefined;
}
