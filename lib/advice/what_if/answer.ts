/** Tries one change on a fork, and takes stock of what it left behind. */
import { controllerOf, isKind } from "../../api/metadata.ts";
import { isActive, isMirror } from "../../api/pods.ts";
import type { Job, Pod } from "../../api/types.ts";
import { isScalable } from "../../api/workloads.ts";
import { groupBy } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { withScreenedRetries } from "../../controllers/scheduler/queue.ts";
import { currentVersion, type World } from "../../world/world.ts";
import { byNode, named, type Survey, survey } from "../survey.ts";
import { whyPod } from "../why/pod.ts";
import type { Baseline } from "./baseline.ts";
import { drainInTurn, drainTogether } from "./drain.ts";
import { failZone } from "./each.ts";
import { failNodes } from "./fail.ts";
import { scaleToMaximum } from "./hpa_max.ts";
import { describeLoss, failureOf } from "./jobs.ts";
import { breachOf, timeOfLeast } from "./low_point.ts";
import { type Answer, type Impact, nodesOf, type Obstacle, type Question } from "./question.ts";
import { rollEverything } from "./rollout.ts";
import { surgeEverything } from "./surge.ts";
import { assignThresholds, podsNeeded, type Threshold } from "./threshold.ts";
import { type Account, accountOf, startTrial, type Trial } from "./trial.ts";

const CHANGES: Record<Question["type"], (trial: Trial, nodes: string[]) => void> = {
  "drain": drainTogether,
  "drain-each": drainInTurn,
  "fail": failNodes,
  "fail-each": failNodes,
  "fail-each-zone": failZone,
  "rollout": rollEverything,
  "rollout-all": surgeEverything,
  "hpa-max": scaleToMaximum,
};

/** `writes` measures the work that the answer took. */
export function ask(
  baseline: Baseline,
  question: Question,
  fork?: World,
): { answer: Answer; writes: number } {
  const nodes = nodesOf(baseline.world, question);
  const thresholds = assignThresholds(question.minReady ?? [], baseline.workloads);
  const trial = startTrial(baseline, fork);
  const { world, stuck, warnings } = trial;
  withScreenedRetries(world, () => CHANGES[question.type](trial, nodes));

  const touched = baseline.workloads.flatMap(({ object }) => trial.accounts.get(object.metadata.uid!) ?? []);
  const controlled = touched.filter(({ before }) => !isKind(before.object, "Pod"));
  const surveys = survey(
    world,
    controlled.map(({ before }) => currentVersion(world, before.object) ?? before.object),
  );
  const wanted = new Map(controlled.map((account, index) => [account, stillWanted(surveys[index])]));
  const explained = new Set(stuck.map(({ namespace, object }) => `${namespace}/${object}`));
  for (const [index, after] of surveys.entries()) {
    const { namespace, object } = named(after.object);
    const failure = failureOf(after.object);
    if (failure) {
      const isNews = !failureOf(controlled[index].before.object);
      if (isNews) warnings.push({ namespace, object, message: describeLoss(after.object as Job, failure) });
      continue;
    }
    const obstacles = obstaclesOf(trial, controlled[index].before, after);
    const isMystery = obstacles.length === 0 && !explained.has(`${namespace}/${object}`);
    stuck.push(...isMystery ? shortfall(controlled[index], after) : obstacles);
  }

  // This opens an account for workloads that the change left alone, which `touched` must not list.
  for (const [workload, threshold] of thresholds) {
    stuck.push(...breachOf(trial, question, accountOf(trial, workload), threshold));
  }
  if (question.minReady?.length && thresholds.size === 0) {
    const message = "--min-ready holds nothing, since no workload has replicas";
    warnings.push({ object: "", namespace: "", message });
  }

  const gone = touched.flatMap(({ before: { object }, left }) =>
    isKind(object, "Pod") && isActive(object) && !isMirror(object) && left.size > 0 ? [object] : []
  );
  const answer: Answer = {
    question,
    verdict: stuck.length > 0 ? "blocked" : "ok",
    seed: world.seed,
    nodes,
    seconds: Math.round(trial.lastStart - baseline.world.now),
    workloads: controlled
      .filter(({ before, left, arrived }) =>
        // A DaemonSet's pod belongs to its node, so it is no news that they go down together.
        !isKind(before.object, "DaemonSet") || left.size + arrived.size > 0
      )
      .map((account) => impactOf(account, wanted.get(account)!, thresholds.get(account.before))),
    stuck,
    lost: gone.filter((pod) => !controllerOf(pod)).map(named),
    warnings: [...warnings, ...unknownReplacements(gone)],
    ...trial.surge && { surge: trial.surge },
  };
  return { answer, writes: world.store.head.number - baseline.world.store.head.number };
}

/** What ails a workload now, if it is worse off than before the change. */
function obstaclesOf({ world }: Trial, before: Survey, after: Survey): Obstacle[] {
  const ailing = new Set(before.troubles.flatMap(({ pods }) => pods.map(({ metadata }) => metadata.uid)));
  const troubles = after.troubles.flatMap(({ phase, message, pods: all }): Obstacle[] => {
    // A Job that has not failed tries again.
    const pods = after.object.kind === "Job" && phase === "Failed"
      ? []
      : all.filter(({ metadata }) => !ailing.has(metadata.uid));
    return pods.length === 0 ? [] : [{
      type: "pod",
      ...named(after.object),
      pods: pods.map(({ metadata }) => metadata.name),
      message: `${plural(pods.length, "pod is", "pods are")} ${phase}: ${message}`,
      explain: () => whyPod(world, pods[0]),
    }];
  });
  const refusals = after.refusals.map(({ cause }): Obstacle => ({
    type: "refusal",
    ...named(after.object),
    pods: [],
    message: `its new pods are refused: ${cause}`,
  }));
  return [...troubles, ...refusals];
}

/** A workload that has not recovered must fail the answer even when no cause is known. */
function shortfall({ before, ready, readyBefore }: Account, { object, wanted }: Survey): Obstacle[] {
  if (!isScalable(object) || wanted - ready <= Math.max(0, before.wanted - readyBefore)) return [];
  const message = `only ${ready} of ${plural(wanted, "pod")} became Ready`;
  return [{ type: "short", ...named(object), pods: [], message }];
}

/** A Job's pods that have done their work are not missed. */
function stillWanted({ object, wanted, pods }: Survey): number {
  return object.kind === "Job"
    ? wanted - pods.filter(({ status }) => status?.phase === "Succeeded").length
    : wanted;
}

function impactOf(account: Account, wanted: number, threshold?: Threshold): Impact {
  const { before, readyBefore, least, ready, left, arrived } = account;
  return {
    ...named(before.object),
    wanted,
    ready: { before: readyBefore, least, after: ready },
    leastAt: timeOfLeast(account),
    ...threshold && { minReady: podsNeeded(threshold, before.wanted) },
    left: byNode(left),
    arrived: byNode(arrived),
  };
}

function unknownReplacements(gone: Pod[]): Answer["warnings"] {
  const byOwner = groupBy(
    gone.filter(controllerOf),
    (pod) => `${pod.metadata.namespace}/${controllerOf(pod)!.uid}`,
  );
  return [...byOwner.values()].map((pods) => {
    const { kind, name } = controllerOf(pods[0])!;
    const loss = plural(pods.length, "pod");
    const message = `it loses ${loss}, and Podlab has no such controller to try replacements`;
    return { object: `${kind}/${name}`, namespace: pods[0].metadata.namespace ?? "", message };
  });
}
