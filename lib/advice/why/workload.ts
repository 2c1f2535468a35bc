/** Why a workload has the pods that it has, and lacks the others. */
import type { KubeObject } from "../../api/types.ts";
import type { World } from "../../world/world.ts";
import type { Cause } from "../causes/causes.ts";
import { byNode, labelOf, type NodeCount, type Refusal, survey } from "../survey.ts";
import { type PodExplanation, whyPod } from "./pod.ts";
import { type RolloutExplanation, whyRollout } from "./rollout.ts";

export interface WorkloadExplanation {
  /** `Deployment/web` */
  workload: string;
  namespace: string;
  /** False for a CronJob that has no pods, as between its runs. */
  simulated: boolean;
  wanted: number;
  running: number;
  placement: NodeCount[];
  refusals: (Omit<Refusal, "cause" | "explain"> & { causes: Cause[] })[];
  /** What an unfinished rollout waits for. */
  rollout?: RolloutExplanation;
  /** The pods that do not run, by cause, with the first of each explained. */
  troubles: { pods: string[]; example: PodExplanation }[];
}

export function whyWorkload(world: World, workload: KubeObject): WorkloadExplanation {
  const [{ pods, wanted, running, placement, refusals, troubles }] = survey(world, [workload]);
  return {
    workload: labelOf(workload),
    namespace: workload.metadata.namespace ?? "",
    simulated: workload.kind !== "CronJob" || pods.length > 0 || refusals.length > 0,
    wanted,
    running,
    placement: byNode(placement),
    refusals: refusals.map(({ controller, reason, message, explain }) => ({
      controller,
      reason,
      message,
      causes: explain(),
    })),
    rollout: whyRollout(world, workload),
    troubles: troubles.map(({ pods }) => ({
      pods: pods.map(({ metadata }) => metadata.name),
      example: whyPod(world, pods[0]),
    })),
  };
}
