/** Why a pod is where it is, or is nowhere. */
import { conditionOf } from "../../api/metadata.ts";
import { priorityOf } from "../../api/pods.ts";
import { qosClassOf } from "../../api/qos.ts";
import { podRequests, toResourceList } from "../../api/resources.ts";
import type { Pod, QosClass, ResourceList } from "../../api/types.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { explainPod, isDecisionForgotten } from "../../cluster/decisions.ts";
import { type Kill, recordOf } from "../../controllers/kubelet/records.ts";
import { keepsPreempting, victimsOf } from "../../controllers/scheduler/preemption.ts";
import type { Decision } from "../../scheduler/decision.ts";
import { DEFAULT_PROFILE, profileFor } from "../../scheduler/profile.ts";
import { podName } from "../../scheduler/pod_names.ts";
import { asDumped } from "../../world/restored.ts";
import type { World } from "../../world/world.ts";
import { type Cause, causesOf, waitingPlight } from "../causes/causes.ts";
import { unmodelledFields } from "../intake/unmodelled.ts";
import { type ResizeHoldUp, whyNotResized } from "./resize.ts";
import { isCrashLooping, whyUnready } from "./unready.ts";

/** How a pod came to its node, or what keeps it from one. */
type Route =
  | { type: "scheduled" }
  | { type: "unschedulable" }
  | { type: "assigned" }
  | { type: "dumped"; waiting: string | null }
  | { type: "gated"; gates: string[] }
  | { type: "awaitingClaim" }
  | { type: "otherScheduler"; schedulerName: string; profiles: string[] };

/** What it takes to read a profile's scores. */
export interface ProfileSummary {
  name: string;
  /** That of NodeResourcesFit. */
  strategy: string;
  /** The resources that NodeResourcesBalancedAllocation evens out. */
  balances: string[];
}

interface Victim {
  namespace: string;
  name: string;
  priority: number;
  node: string;
}

/** The scheduler's decision and what surrounds it. `nodes` is empty when the scheduler took no part. */
export interface PodExplanation extends Decision {
  phase: string;
  qosClass: QosClass;
  requests: ResourceList;
  route: Route;
  /** Set when a profile from a scheduler's configuration decided. */
  profile?: ProfileSummary;
  /** Set when `message` is an error of the scheduler's, and no count of nodes. */
  isError?: true;
  /** The kubelet's words, for a pod that it refused or ended. */
  failure?: { reason: string; message: string };
  /** Its eviction under node pressure, or else the latest kill of one of its containers for memory. */
  kill?: Kill;
  /** What keeps a running pod from being Ready. */
  unready: string[];
  /** What holds up a resize in place. */
  resize?: ResizeHoldUp;
  /** Its priority, and the pods that were deleted to make room for it, in the order in which they went. */
  priority: number;
  victims: Victim[];
  /** Set when it has preempted many times, and still has no node. */
  keepsPreempting?: true;
  warnings: string[];
  /** The rules that keep it from running. */
  causes: Cause[];
}

export function whyPod(world: World, pod: Pod): PodExplanation {
  const { metadata: { name, namespace = "" }, spec, status } = pod;
  const decision = explainPod(world, pod);
  const failure = { reason: status?.reason ?? "Error", message: status?.message ?? exitsOf(pod) };
  return {
    pod: name,
    namespace,
    node: spec.nodeName ?? null,
    message: spec.nodeName ? null : decision?.message ?? troubleMessage(world, pod),
    phase: status?.phase ?? "Pending",
    qosClass: qosOf(pod),
    requests: toResourceList(podRequests(spec)),
    route: asDumped(world, pod)?.spec.nodeName
      ? { type: "dumped", waiting: waitingOf(pod) }
      : routeOf(world, pod, decision),
    ...status?.phase === "Failed" && { failure },
    profile: decision && summarizeProfile(world, pod),
    ...conditionOf(pod, "PodScheduled")?.reason === "SchedulerError" && { isError: true },
    kill: recordOf(world, pod).lastKill,
    unready: status?.phase === "Pending" && asDumped(world, pod)?.spec.nodeName ? [] : whyUnready(world, pod),
    resize: whyNotResized(pod),
    priority: priorityOf(pod),
    victims: victimsOf(world, pod).map((victim) => ({
      ...podName(victim),
      priority: priorityOf(victim),
      node: victim.spec.nodeName!,
    })),
    ...!spec.nodeName && keepsPreempting(world, pod) && { keepsPreempting: true },
    warnings: unmodelledFields(spec, world.config.scheduler).map(({ path, message }) =>
      `spec.${path}: ${message}`
    ),
    causes: status?.phase === "Running" || status?.phase === "Succeeded"
      ? []
      : causesOf(waitingPlight(world, pod, spec.nodeName ? [] : decision?.nodes ?? [])),
    tied: decision?.tied ?? [],
    preemption: decision?.preemption,
    nominated: decision?.nominated,
    nodes: decision?.gated ? [] : decision?.nodes ?? [],
  };
}

function summarizeProfile({ config }: World, { spec }: Pod): ProfileSummary | undefined {
  const profile = profileFor(spec, config.scheduler.profiles);
  if (!profile || profile === DEFAULT_PROFILE) return undefined;
  const { NodeResourcesFit: fit, NodeResourcesBalancedAllocation: balance } = profile.pluginConfig ?? {};
  return {
    name: profile.name,
    strategy: fit?.scoringStrategy?.type ?? "LeastAllocated",
    balances: balance?.resources?.length ? balance.resources.map(({ name }) => name) : ["cpu", "memory"],
  };
}

function exitsOf({ status }: Pod): string {
  return [...status?.initContainerStatuses ?? [], ...status?.containerStatuses ?? []].flatMap((
    { name, state },
  ) => state?.terminated?.exitCode ? [`container ${name} exited with code ${state.terminated.exitCode}`] : [])
    .join(", ");
}

export function qosOf(pod: Pod): QosClass {
  return pod.status?.qosClass ?? qosClassOf(pod.spec);
}

/** What the pod's status says of why it has no node, has failed or keeps crashing. Otherwise null. */
export function troubleMessage(world: World, pod: Pod): string | null {
  if (pod.status?.phase === "Failed") return pod.status.message ?? pod.status.reason ?? "The pod has failed";
  if (isCrashLooping(pod)) return whyUnready(world, pod).join(" ");
  if (pod.spec.nodeName) {
    if (pod.status?.phase !== "Pending") return null;
    return asDumped(world, pod)?.spec.nodeName ? waitingOf(pod) : whyUnready(world, pod).join(" ") || null;
  }
  return conditionOf(pod, "PodScheduled")?.message ?? explainPod(world, pod)?.message ??
    `No scheduler named "${pod.spec.schedulerName}" has claimed the pod`;
}

/** A real kubelet's reason for not starting a container, such as ImagePullBackOff. */
function waitingOf({ status }: Pod): string | null {
  const statuses = [...status?.initContainerStatuses ?? [], ...status?.containerStatuses ?? []];
  const { name, state } = statuses.find((each) => each.state?.waiting) ?? {};
  return state ? `Container ${name} is waiting: ${state.waiting!.reason}` : null;
}

function routeOf(world: World, pod: Pod, decision: Decision | undefined): Route {
  const { spec } = pod;
  const { nodeName, schedulingGates = [], schedulerName = DEFAULT_SCHEDULER } = spec;
  if (nodeName) return { type: decision || isDecisionForgotten(world, pod) ? "scheduled" : "assigned" };
  if (schedulingGates.length > 0 && !decision) {
    return {
      type: "gated",
      gates: schedulingGates.map(({ name }) => name),
    };
  }
  const { profiles } = world.config.scheduler;
  if (!profileFor(spec, profiles)) {
    return { type: "otherScheduler", schedulerName, profiles: profiles.map(({ name }) => name) };
  }
  return { type: decision?.gated ? "awaitingClaim" : "unschedulable" };
}
