/** `podlab why`, as text. */
import type { PodExplanation } from "../../advice/why/pod.ts";
import type { WorkloadExplanation } from "../../advice/why/workload.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { plural } from "../../base/text.ts";
import { asTyped, describePlacement, describeRequests, listOf, paragraphs, wrap } from "../prose.ts";
import { ruleLines } from "./causes.ts";
import { killBlocks } from "./kill.ts";
import { rejectionLines, REPORTED_LEGEND } from "./rejections.ts";
import { resizeLines } from "./resize.ts";
import { rolloutSentences } from "./rollout.ts";
import { scoreBlocks } from "./scores.ts";

const MOST_NODES_NAMED = 12;

export function renderWhyPod(why: PodExplanation): string {
  // While a pod is down for an eviction or a kill, how it came to its node is beside the point.
  const isDown = why.kill !== undefined && (why.phase === "Failed" || why.unready.length > 0);
  const rejections = isDown ? [] : rejectionLines(why.nodes, "  ");
  return paragraphs([
    [
      ...wrap(`pod/${why.pod} ${isDown ? `is ${why.phase} on ${why.node}.` : headline(why)}`),
      ...wrap(`It requests ${describeRequests(why.requests)}, and its QoS class is ${why.qosClass}.`),
    ],
    causeLines(why, ""),
    why.resize ? resizeLines(why.resize) : [],
    ...why.kill ? killBlocks(why.kill, why.namespace) : [],
    rejections.length > 0 ? [`Rejected nodes (${REPORTED_LEGEND}):`, ...rejections] : [],
    ...isDown ? [] : scoreBlocks(why, why.profile),
    why.route.type === "unschedulable" && why.message ? ["Kubernetes says:", ...wrap(why.message, "  ")] : [],
    why.warnings.flatMap((warning) => wrap(warning, "warning: ", "  ")),
  ]);
}

export function renderWhyWorkload(why: WorkloadExplanation): string {
  const name = asTyped(why.workload);
  if (!why.simulated) {
    return paragraphs([
      wrap(`${name} has no pods until its schedule fires. "podlab check" tries its pod once.`),
    ]);
  }
  const placement = describePlacement(why.placement, MOST_NODES_NAMED);
  return paragraphs([
    wrap(`${name} runs ${why.running} of ${plural(why.wanted, "pod")}${placement && `, on ${placement}`}.`),
    why.rollout ? rolloutSentences(why.rollout).flatMap((text, i) => wrap(text, i === 0 ? "" : "  ")) : [],
    ...why.refusals.map(({ controller, reason, message, causes }) => [
      `${asTyped(controller)} cannot create the missing pods (${reason}):`,
      ...wrap(message, "  "),
      ...ruleLines(causes, "  "),
    ]),
    ...why.troubles.map(({ pods, example }) => [
      ...wrap(`${plural(pods.length, "pod is", "pods are")} ${example.phase}: ${listOf(pods, 3)}`),
      ...troubleLines(example),
    ]),
    legendFor(why.troubles.map(({ example }) => example)),
  ]);
}

/** The short form of an explanation, to stand under a line that names the pods it is about. */
export function troubleLines(why: PodExplanation): string[] {
  if (why.route.type !== "unschedulable") return causeLines(why, "  ");
  // A DaemonSet's pod is made for one node, so what the others lack is beside the point.
  const named = why.nodes.filter(({ rejections }) =>
    !rejections.some(({ facts }) => facts.type === "nodeName")
  );
  const isPinned = named.length === 1 && why.nodes.length > 1;
  const outcome = isPinned ? "does not fit the one node that it may use" : noFit(why);
  return [
    ...wrap(`The pod requests ${describeRequests(why.requests)}, and ${outcome}.`, "  "),
    ...rejectionLines(isPinned ? named : why.nodes, "  "),
    ...causeLines(why, "  "),
  ];
}

/** Says what the marks in `troubleLines` mean, if any were used. */
export function legendFor(explained: PodExplanation[]): string[] {
  const isMarked = explained.some(({ route, nodes }) => route.type === "unschedulable" && nodes.length > 0);
  return isMarked ? [`(${REPORTED_LEGEND})`] : [];
}

function headline(why: PodExplanation): string {
  const { phase, node, nodes, route } = why;
  const fitting = nodes.filter(({ reasons }) => reasons.length === 0).length;
  switch (route.type) {
    case "scheduled":
      if (why.nominated) return `is ${phase} on ${node}, which preemption had cleared for it.`;
      return fitting > 1
        ? `is ${phase} on ${node}. When it was placed, ${fitting} of ${nodes.length} nodes fitted it.`
        : `is ${phase} on ${node}, the only node that fitted it, so no scores were needed.`;
    case "unschedulable":
      return `is ${phase}: ${noFit(why)}.`;
    case "assigned":
    case "dumped":
      return `is ${phase} on ${node}.`;
    default:
      return `is ${phase}: the scheduler has not looked at it.`;
  }
}

function noFit({ nodes, message, profile, isError }: PodExplanation): string {
  if (profile && isError) return `the scheduler fails with an error: ${message}`;
  if (nodes.length === 0) return "the cluster has no nodes";
  if (nodes.some(({ reasons }) => reasons.length === 0)) return "it waits for the scheduler's next attempt";
  return nodes.length === 1 ? "the only node does not fit it" : `none of the ${nodes.length} nodes fits it`;
}

/** What filters and scores do not tell. */
function causeLines(why: PodExplanation, indent: string): string[] {
  const { node, failure, preemption } = why;
  const victims = listOf(preemption?.victims.map(({ name }) => name) ?? []);
  return [
    why.kill ? undefined : routeSentence(why),
    ...why.unready,
    victimsSentence(why),
    failure && `The kubelet of ${node} failed it, with reason ${failure.reason}: ${failure.message.trim()}`,
    preemption && `It would fit on ${preemption.node} by preempting ${victims}, of lower priority.`,
  ].flatMap((sentence) => sentence ? wrap(sentence, indent) : []).concat(ruleLines(why.causes, indent));
}

function victimsSentence({ victims, priority, node, keepsPreempting }: PodExplanation): string | undefined {
  if (victims.length === 0) return;
  const names = listOf(
    victims.map((victim) => `${victim.name} (priority ${victim.priority}, on ${victim.node})`),
  );
  const waiting = node
    ? ""
    : keepsPreempting
    ? " Each time, another pod got in its way before it could start, so this may never end."
    : " It cannot start until that room is free, and a pod of higher priority may take it first.";
  return `No node had room, so with its priority of ${priority} it preempted ${names}.${waiting}`;
}

function routeSentence({ route, node, phase, message, unready }: PodExplanation): string | undefined {
  switch (route.type) {
    case "assigned":
      return "The scheduler was bypassed: spec.nodeName or a Binding chose the node, so no filter or score " +
        "applied. Only the node's kubelet checks such a pod, for resources, host ports, node affinity and " +
        `NoExecute taints.${
          phase === "Pending" && unready.length === 0
            ? ` No kubelet has started it: is there a node ${node}?`
            : ""
        }`;
    case "dumped":
      return `The dump has it there, and does not say why.${route.waiting ? ` ${route.waiting}.` : ""}`;
    case "gated":
      return `It is held by ${route.gates.length === 1 ? "the scheduling gate" : "the scheduling gates"} ` +
        `${listOf(route.gates, Infinity)}. The scheduler ignores a pod until spec.schedulingGates is empty.`;
    case "awaitingClaim":
      return `It is kept out of the scheduler's queue: ${message}.`;
    case "otherScheduler":
      return `Its spec.schedulerName is "${route.schedulerName}", and no scheduler of that name runs here. ` +
        `Such a pod waits with no event.${
          route.profiles.join() === DEFAULT_SCHEDULER
            ? ""
            : ` The scheduler's configuration has no such profile, only ${listOf(route.profiles)}.`
        }`;
  }
}
