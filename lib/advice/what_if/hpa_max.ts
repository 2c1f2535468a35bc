/** What if every HPA asks for its maximum at the same time? */
import { byKey } from "../../api/metadata.ts";
import type { Scalable } from "../../api/workloads.ts";
import { revise } from "../../apiserver/calls.ts";
import { InputError } from "../../base/errors.ts";
import { targetOf } from "../../controllers/hpa/target.ts";
import { standsFor } from "../stand_ins.ts";
import { named } from "../survey.ts";
import { accountOf, type Trial, waitFor } from "./trial.ts";

/** The most pods that Kubernetes supports in a cluster. */
const MOST_REPLICAS = 150_000;

export function scaleToMaximum(trial: Trial): void {
  const { world, baseline } = trial;
  const byUid = new Map(baseline.workloads.map((each) => [each.object.metadata.uid, each]));
  const goals: (() => boolean)[] = [];
  for (const hpa of world.store.list("HorizontalPodAutoscaler").sort(byKey)) {
    const target = targetOf(world, hpa);
    if (typeof target === "string" || (target.spec.replicas === 0 && !standsFor(hpa))) {
      const cause = typeof target === "string" ? target : "an HPA leaves a workload of 0 replicas alone";
      trial.warnings.push({ ...named(hpa), message: `it scaled nothing: ${cause}` });
      continue;
    }
    const replicas = hpa.spec.maxReplicas;
    if (replicas > MOST_REPLICAS) {
      throw new InputError(
        `--hpa-max cannot try hpa/${hpa.metadata.name}: ${replicas} replicas are over ${MOST_REPLICAS}`,
      );
    }
    const workload = byUid.get(target.metadata.uid);
    const account = workload && accountOf(trial, workload);
    if (account) goals.push(() => account.ready >= replicas);
    revise(world, target, { spec: { ...target.spec, replicas } } as Partial<Scalable>);
  }
  waitFor(trial, () => goals.every((isMet) => isMet()));
}
