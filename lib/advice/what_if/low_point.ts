/** Holds each workload's worst moment against its threshold, and says what brought it so low. */
import { conditionOf, isKind } from "../../api/metadata.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { compareNumbered, plural, someOf } from "../../base/text.ts";
import { goDuration } from "../../base/time.ts";
import { budgetsOver } from "../../world/lookups.ts";
import { countByNode, named } from "../survey.ts";
import { type LowPoint, type Obstacle, type Question, troubleOf } from "./question.ts";
import { podsNeeded, type Threshold } from "./threshold.ts";
import type { Account, Trial } from "./trial.ts";

/** Seconds from the start of the change until the workload first had its fewest Ready pods. */
export function timeOfLeast({ history, least, readyBefore }: Account): number {
  return least < readyBefore ? Math.round(history.find(({ ready }) => ready === least)!.seconds) : 0;
}

export function breachOf(
  trial: Trial,
  question: Question,
  account: Account,
  threshold: Threshold,
): Obstacle[] {
  const { before: { object, wanted }, history, least, readyBefore } = account;
  const needed = podsNeeded(threshold, wanted);
  if (least >= needed) return [];
  const at = least < readyBefore ? history.findIndex(({ ready }) => ready === least) : -1;
  const losses = history.slice(0, at + 1).flatMap(({ lost }) => lost ?? []);
  const down = losses.slice(losses.length - (readyBefore - least));
  const recovery = history.find(({ ready }, index) => index > at && ready >= needed);
  const seconds = timeOfLeast(account);
  const low: LowPoint = {
    needed,
    ready: least,
    seconds,
    recoveredAt: recovery ? Math.round(recovery.seconds) : null,
    nodes: [...countByNode(down).keys()].sort(compareNumbered),
  };
  const cause = wanted < needed
    ? `It asks for only ${plural(wanted, "pod")}`
    : readyBefore < needed
    ? `It had only ${readyBefore} before the change`
    : whyDown(trial, question, account, down, low.nodes);
  const when = seconds === 0 ? "at the start" : `after ${goDuration(seconds)}`;
  const message =
    `${when}, it has ${least} of ${plural(wanted, "pod")} Ready, and --min-ready ${threshold.text} ` +
    `needs ${needed}. ${cause}. ${describeRecovery(low)}.`;
  return [{
    type: "min-ready",
    ...named(object),
    pods: down.map(({ metadata }) => metadata.name),
    message,
    low,
  }];
}

function describeRecovery({ seconds, recoveredAt }: LowPoint): string {
  if (recoveredAt === null) return "It stays short";
  return `It is short ${
    recoveredAt === seconds ? "until new pods start" : `for ${goDuration(recoveredAt - seconds)}`
  }`;
}

function whyDown(trial: Trial, question: Question, account: Account, down: Pod[], nodes: string[]): string {
  const { before: { object, pods }, readyBefore } = account;
  const preempted = down.filter((pod) =>
    conditionOf(pod, "DisruptionTarget")?.reason === "PreemptionByScheduler"
  );
  const preemption = `${
    plural(preempted.length, "pod was", "pods were")
  } preempted by others of higher priority`;
  if (preempted.length === down.length) return preemption;
  const also = preempted.length > 0 ? `, and ${preemption}` : "";
  const share = (count: number): string =>
    readyBefore === 1
      ? "Its only pod"
      : count === readyBefore
      ? `All ${count} of its pods`
      : `${count} of its pods`;
  switch (troubleOf(question)) {
    case "failure": {
      const dead = down.filter(({ spec }) => trial.dead.has(spec.nodeName));
      if (dead.length === 0) break;
      const place = question.type === "fail-each-zone"
        ? `in ${question.target}`
        : `on ${someOf(nodes.filter((node) => trial.dead.has(node)))}`;
      return `${share(dead.length)} ran ${place}${also}`;
    }
    case "drain": {
      const budgets = budgetsOver(trial.baseline.world, pods[0]).map(({ metadata }) =>
        `pdb/${metadata.name}`
      );
      const rule = budgets.length > 0
        ? `as ${someOf(budgets)} allows`
        : "with no disruption budget to prevent it";
      return `${share(down.length - preempted.length)} left ${someOf(nodes)}, ${rule}${also}`;
    }
    case "rollout":
      return strategyOf(object) + also;
  }
  return `${share(down.length)} stopped being Ready on ${someOf(nodes)}`;
}

function strategyOf(object: KubeObject): string {
  if (!isKind(object, "Deployment")) return `A ${object.kind} stops a pod before it starts the replacement`;
  const { type, rollingUpdate } = object.spec.strategy ?? {};
  return type === "Recreate"
    ? "Its strategy, Recreate, stops every pod before it starts any"
    : `Its strategy has maxUnavailable: ${rollingUpdate?.maxUnavailable} and maxSurge: ${rollingUpdate?.maxSurge}`;
}
