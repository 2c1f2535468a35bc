import type { Deployment, PodSpec } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { nameOf, podsOf, readyPods } from "./checks.ts";
import { asAtStart, step } from "./retries.ts";

/** Each of the three new pods may wait 1,000 seconds for its ReplicaSet to try again. */
const PATIENCE = 3600;

const imageOf = (spec: PodSpec): string => spec.containers[0].image ?? "";
const isShop = ({ spec }: { spec: PodSpec }): boolean => imageOf(spec).startsWith("shop:");

function shops({ now }: Trial): Deployment[] {
  return now.list("Deployment", "default").filter(({ spec }) => isShop(spec.template));
}

function rollsOut(trial: Trial, image: string): boolean | string {
  const updated = (): number => readyPods(trial.now).filter(({ spec }) => imageOf(spec) === image).length;
  return trial.waitUntil(PATIENCE, () => updated() === 3 && podsOf(trial.now).filter(isShop).length === 3) ||
    `After an hour, ${updated()} of 3 pods would run ${image}.`;
}

export const goal: Goal = {
  parts: [{
    says: "Three pods run shop:2, and none runs shop:1.",
    check: (trial) => rollsOut(trial, "shop:2"),
  }, {
    says: "The next rollout finishes by itself.",
    check(trial) {
      if (rollsOut(trial, "shop:2") !== true) return false;
      for (const shop of shops(trial)) step(trial, `kubectl set image ${nameOf(shop)} '*=shop:3'`);
      return rollsOut(trial, "shop:3");
    },
  }],
  rules: [{
    says: "The quota is as it was.",
    check: (trial) => asAtStart(trial, "ResourceQuota", ({ spec }) => spec, "default"),
  }, {
    says: "The shop still asks for three replicas.",
    check(trial) {
      const counts = shops(trial).map(({ spec }) => spec.replicas);
      if (counts.length === 0) return "No Deployment runs the shop.";
      return counts.includes(3) || `It asks for ${counts[0]}.`;
    },
  }],
  hints: [
    '"podlab why deployment/shop" says what the rollout waits for.',
    "The rollout wants to start a fourth pod before it stops one of the three. Could it work the other way round?",
    '"kubectl explain deployment.spec.strategy.rollingUpdate" names the two fields that decide the order.',
  ],
};
