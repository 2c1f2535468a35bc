/** What Podlab adds when a drain or a rollout is stuck: by what, and why. */
import { whyBudget } from "../advice/why/budget.ts";
import { whyRollout } from "../advice/why/rollout.ts";
import { keyOf } from "../api/metadata.ts";
import { groupBy } from "../base/records.ts";
import type { BlockedPod } from "../client/drain.ts";
import type { Hints } from "../kubectl/framework/command.ts";
import { listOf } from "../view/prose.ts";
import { budgetArithmetic, budgetObstacle } from "../view/why/budget.ts";
import { rolloutSentences } from "../view/why/rollout.ts";
import type { World } from "../world/world.ts";

export function hintsFor(world: World): Hints {
  return {
    drain: (node, blocked, unlimited) => blockageNotes(world, node, blocked, unlimited),
    rollout(workload): string[] {
      const why = whyRollout(world, workload);
      return why ? rolloutSentences(why) : [];
    },
  };
}

function blockageNotes(world: World, node: string, blocked: BlockedPod[], unlimited: boolean): string[] {
  const isEndless = unlimited && blocked.some(({ cause }) => cause !== "several budgets");
  const alike = groupBy(
    blocked,
    ({ pod, budgets, message }) => `${pod.metadata.namespace} ${budgets} ${message}`,
  );
  return [
    ...isEndless
      ? [`kubectl would wait for ${node} forever, so the drain stops here. The node stays cordoned.`]
      : [],
    ...[...alike.values()].flatMap((group) => explain(world, group)),
  ].map((note) => `podlab: ${note}`);
}

function explain(world: World, group: BlockedPod[]): string[] {
  const [{ cause, message, budgets, pod }] = group;
  const pods = listOf(group.map(({ pod }) => keyOf(pod)));
  const names = listOf(budgets.map((name) => `pdb/${name}`));
  if (cause === "terminating") return [`still Terminating: ${pods}: ${message}`];
  if (cause === "several budgets") {
    return [`${names} overlap on ${pods}: narrow a selector, or delete one of them.`];
  }
  const budget = world.store.get("PodDisruptionBudget", pod.metadata.namespace, budgets[0]);
  const why = budget && whyBudget(world, budget);
  if (why === undefined) return [];
  return [`${names} keeps ${pods}. ${budgetArithmetic(why)}`, budgetObstacle(why) ?? []].flat();
}
