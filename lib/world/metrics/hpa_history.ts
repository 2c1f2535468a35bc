/** What each HPA saw and did over time. */
import type { HorizontalPodAutoscaler, KubeObject } from "../../api/types.ts";
import { type Decision, recommendationOf } from "../../autoscaler/decide.ts";
import { isBroken } from "../../autoscaler/metrics.ts";
import { equal } from "../../base/records.ts";
import { defineMemory, type World } from "../world.ts";
import { workloadDemand } from "./demand.ts";

/** The figures are those of the HPA's first metric. */
export interface HpaMoment {
  time: number;
  /** What is asked of the whole workload: bytes for a memory metric, else millicores. */
  demand?: number;
  /** Both are percentages for a Utilization target, and else in the metric's own unit. */
  utilization?: number;
  target?: number;
  /** The count after the sync. */
  replicas: number;
  /** The count that the metrics asked for, before any window or limit. */
  desired: number;
}

interface Link {
  moment: HpaMoment;
  previous?: Link;
}

/** The latest moment, by the HPA's UID. */
const histories = defineMemory<Link>("autoscaler histories");

/** Oldest first, with one entry for each sync that differs from the one before. */
export function hpaHistory(world: World, hpa: HorizontalPodAutoscaler): HpaMoment[] {
  const moments: HpaMoment[] = [];
  for (let link = histories.get(world, hpa.metadata.uid!); link; link = link.previous) {
    moments.push(link.moment);
  }
  return moments.reverse();
}

export function recordMoment(
  world: World,
  hpa: HorizontalPodAutoscaler,
  target: KubeObject,
  decision: Decision,
): void {
  const { resource, containerResource } = hpa.spec.metrics?.[0] ?? {};
  const demand = workloadDemand(world, target)
    ?.[(resource ?? containerResource)?.name === "memory" ? "memory" : "cpu"];
  const moment: HpaMoment = {
    time: world.now,
    ...demand !== undefined && { demand },
    ...firstReading(decision),
    replicas: decision.desired,
    desired: recommendationOf(decision) ?? decision.desired,
  };
  const previous = histories.get(world, hpa.metadata.uid!);
  if (previous && equal({ ...previous.moment, time: world.now }, moment)) return;
  histories.set(world, hpa.metadata.uid!, { moment, previous });
}

function firstReading(decision: Decision): Pick<HpaMoment, "utilization" | "target"> {
  const first = "metrics" in decision ? decision.metrics[0] : undefined;
  if (!first || isBroken(first)) return {};
  const scale = first.current.averageUtilization === undefined ? 1000 : 1;
  return { utilization: first.measured.current / scale, target: first.measured.target / scale };
}

export function forgetHistory(world: World, hpa: HorizontalPodAutoscaler): void {
  histories.delete(world, hpa.metadata.uid!);
}
