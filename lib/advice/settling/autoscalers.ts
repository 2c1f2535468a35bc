/** The one step that an HPA takes whatever the load: into the range from `minReplicas` to `maxReplicas`. */
import { attempt } from "../../api/errors.ts";
import { byKey } from "../../api/metadata.ts";
import type { HorizontalPodAutoscaler } from "../../api/types.ts";
import type { Scalable } from "../../api/workloads.ts";
import { revise } from "../../apiserver/calls.ts";
import { decideByRange } from "../../autoscaler/decide.ts";
import { targetOf } from "../../controllers/hpa/target.ts";
import { settle } from "../../world/loop.ts";
import type { World } from "../../world/world.ts";
import { scalesToZero, standsFor } from "../stand_ins.ts";

export interface Rescale {
  hpa: HorizontalPodAutoscaler;
  target: Scalable;
  from: number;
  to: number;
  /** Why the target could not be scaled. */
  refusal?: string;
}

/** Gives those that were out of range. A target of 0 replicas switches its HPA off, and stays so. */
export function bringIntoRange(world: World): Rescale[] {
  return world.store.list("HorizontalPodAutoscaler").toSorted(byKey).flatMap((hpa) => {
    const target = targetOf(world, hpa);
    if (typeof target === "string") return [];
    // Unlike an HPA, an operator's autoscaler wakes a target that has no replicas.
    const wakes = target.spec.replicas === 0 && standsFor(hpa) !== undefined;
    if (wakes && scalesToZero(hpa)) return [];
    const { current: from, desired: to } = wakes
      ? { current: 0, desired: hpa.spec.minReplicas }
      : decideByRange(hpa.spec, target.spec.replicas ?? 1) ?? {};
    if (from === undefined || to === undefined) return [];
    const spec = { ...target.spec, replicas: to };
    const refusal = attempt(() => revise(world, target, { spec } as Partial<Scalable>))?.message;
    settle(world);
    return [{ hpa, target, from, to, refusal }];
  });
}
