/** A blue-green rollout needs room for a second whole set of pods, however little a rolling one would need. */
import type { Deployment } from "../../api/types.ts";
import { revise } from "../../apiserver/calls.ts";
import { currentVersion } from "../../world/world.ts";
import { named, type Survey } from "../survey.ts";
import { accountOf, type Trial } from "./trial.ts";

export interface SecondSet {
  isReady(): boolean;
  /** Takes one set away again, or records that the rollout is stuck. */
  finish(): void;
}

export function startSecondSet(trial: Trial, workload: Survey): SecondSet {
  const { object, wanted } = workload;
  const account = accountOf(trial, workload);
  const scale = (replicas: number): void => {
    const live = currentVersion(trial.world, object) as Deployment;
    revise(trial.world, live, { spec: { ...live.spec, replicas } });
  };
  const isReady = (): boolean => account.ready >= 2 * wanted;
  scale(2 * wanted);
  return {
    isReady,
    finish() {
      if (isReady()) return scale(wanted);
      const count = `${Math.max(account.ready - wanted, 0)} of ${wanted}`;
      const message =
        `its rollout is stuck: ${count} new pods are Ready, and the old ones stay until all are`;
      trial.stuck.push({ type: "rollout", ...named(object), pods: [], message });
    },
  };
}
