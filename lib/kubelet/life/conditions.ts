/** The conditions that a kubelet reports for a pod. */
import { conditionOf, transitionTime } from "../../api/metadata.ts";
import { containerStatusOf, lastingContainers } from "../../api/pods.ts";
import type { Condition, Pod } from "../../api/types.ts";
import { hasInitialized } from "./phase.ts";

type Verdict = Pick<Condition, "status" | "reason" | "message">;

const TRUE: Verdict = { status: "True" };

const REPORTED = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];

/** They follow from the rest of the pod's status. Conditions that others have set are kept, and come first. */
export function podConditions(pod: Pod, now: number): Condition[] {
  const { phase, podIP, conditions = [] } = pod.status ?? {};
  const ending = phase === "Succeeded" ? "PodCompleted" : phase === "Failed" ? "PodFailed" : undefined;
  const containers = ending ? { status: "False", reason: ending } : containersReady(pod);
  const result = conditions.filter(({ type }) => !REPORTED.includes(type));
  const observedGeneration = pod.metadata.generation;
  const report = (type: string, { status, reason, message }: Verdict): void => {
    const lastTransitionTime = transitionTime(conditionOf(pod, type), status, now);
    const condition: Condition = {
      type,
      status,
      lastProbeTime: null,
      observedGeneration,
      lastTransitionTime,
    };
    if (reason !== undefined) condition.reason = reason;
    if (message !== undefined) condition.message = message;
    result.push(condition);
  };
  report("PodReadyToStartContainers", !ending && (podIP || phase === "Running") ? TRUE : { status: "False" });
  report("Initialized", phase === "Succeeded" ? { ...TRUE, reason: ending } : initialized(pod));
  report("Ready", containers === TRUE ? gatesOpen(pod) : containers);
  report("ContainersReady", containers);
  report("PodScheduled", TRUE);
  return result;
}

function initialized(pod: Pod): Verdict {
  const waiting = (pod.spec.initContainers ?? []).filter((each) => !hasInitialized(pod, [each]));
  if (waiting.length === 0) return TRUE;
  const message = `containers with incomplete status: [${waiting.map(({ name }) => name).join(" ")}]`;
  return { status: "False", reason: "ContainersNotInitialized", message };
}

function containersReady(pod: Pod): Verdict {
  const unready = lastingContainers(pod.spec).map(({ name }) => name)
    .filter((name) => !containerStatusOf(pod, name)?.ready);
  if (unready.length === 0) return TRUE;
  const message = `containers with unready status: [${unready.join(" ")}]`;
  return { status: "False", reason: "ContainersNotReady", message };
}

function gatesOpen(pod: Pod): Verdict {
  if (!pod.spec.readinessGates) return TRUE;
  const closed = pod.spec.readinessGates.flatMap(({ conditionType }) => {
    const status = conditionOf(pod, conditionType)?.status;
    const gate = `pod readiness gate "${conditionType}"`;
    if (status === undefined) return [`corresponding condition of ${gate} does not exist.`];
    return status === "True" ? [] : [`the status of ${gate} is not "True", but ${status}`];
  });
  return closed.length === 0
    ? TRUE
    : { status: "False", reason: "ReadinessGatesNotReady", message: closed.join(", ") };
}
