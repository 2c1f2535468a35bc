/** Which nodes of a running cluster could go. Each is drained and deleted on a copy, on top of those before it. */
import { controllerOf, isTerminating } from "../../api/metadata.ts";
import { isActive, isMirror } from "../../api/pods.ts";
import type { KubeObject, Node, Pod } from "../../api/types.ts";
import { isWorkload } from "../../api/workloads.ts";
import { CONTROL_PLANE_ROLE } from "../../api/well_known.ts";
import { remove } from "../../apiserver/calls.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { compareNumbered } from "../../base/text.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { settle } from "../../world/loop.ts";
import { topOwnerOf } from "../../world/workloads.ts";
import { currentVersion, type World } from "../../world/world.ts";
import { nodeUsage } from "../node_usage.ts";
import { labelOf, survey } from "../survey.ts";
import { ask } from "../what_if/answer.ts";
import { type Baseline, baselineOf } from "../what_if/baseline.ts";
import { drainTogether } from "../what_if/drain.ts";
import { spelledOut } from "../what_if/each.ts";
import { flagOf } from "../what_if/question.ts";
import { hasRecovered, startTrial } from "../what_if/trial.ts";
import { troubleMessage } from "../why/pod.ts";
import type { Gate } from "./problem.ts";
import { isDaemon } from "./room.ts";

export interface Kept {
  node: string;
  cause: "control plane" | "no controller" | "local storage" | "budget" | "no room" | "what-if";
  message: string;
}

export interface Spare {
  /** In the order in which they were drained, with the pods that had to move. */
  removable: { node: string; pods: number }[];
  kept: Kept[];
}

type Refusal = Omit<Kept, "node">;

/** The cluster autoscaler's mark for a pod whose local data, or whose loss, is of no concern. */
const SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";
const CONTROL_PLANE_ROLES = [CONTROL_PLANE_ROLE, "node-role.kubernetes.io/master"];

/** Tries the emptiest nodes first. Another order might free more. */
export function findSpare(checked: World, gate: Gate): Spare {
  let baseline = baselineOf(checked, survey(checked, workloadsIn(checked)));
  const spare: Spare = { removable: [], kept: [] };
  for (const name of emptiestFirst(checked)) {
    const { world } = baseline;
    const node = world.store.get("Node", "", name)!;
    const pods = podsOnNode(world, name).filter(mustMove);
    const outcome = whyItStays(world, node, pods) ?? without(baseline, node, gate);
    if ("cause" in outcome) spare.kept.push({ node: name, ...outcome });
    else {
      baseline = outcome;
      spare.removable.push({ node: name, pods: pods.length });
    }
  }
  spare.kept.sort((a, b) => compareNumbered(a.node, b.node));
  return spare;
}

/** Every workload counts, whether or not the input that was checked holds it. */
function workloadsIn(world: World): KubeObject[] {
  return [...new Set(world.store.list("Pod").map((pod) => topOwnerOf(world, pod) ?? pod))]
    .filter((object) => isWorkload(object) || object.kind === "Pod");
}

function emptiestFirst(world: World): string[] {
  return nodeUsage(world.store)
    .map(({ name, cpu, memory, pods }) => ({
      name,
      share: Math.max(
        ...[cpu, memory, pods].map(({ requested, allocatable }) => requested / allocatable || 0),
      ),
    }))
    .sort((a, b) => a.share - b.share || compareNumbered(b.name, a.name))
    .map(({ name }) => name);
}

function mustMove(pod: Pod): boolean {
  return isActive(pod) && !isTerminating(pod) && !isDaemon(pod) && !isMirror(pod);
}

export function isControlPlane({ metadata: { labels } }: Node): boolean {
  return CONTROL_PLANE_ROLES.some((role) => labels?.[role] !== undefined);
}

function whyItStays(world: World, node: Node, pods: Pod[]): Refusal | undefined {
  if (isControlPlane(node)) {
    return { cause: "control plane", message: "it is part of the control plane" };
  }
  for (const pod of pods) {
    const { name, annotations } = pod.metadata;
    const mark = annotations?.[SAFE_TO_EVICT];
    if (mark === "true") continue;
    if (mark === "false") return { cause: "budget", message: `pod/${name} is marked as not safe to evict` };
    const [controller, owner] = [controllerOf(pod), topOwnerOf(world, pod)];
    if (!controller) {
      return { cause: "no controller", message: `pod/${name} has no controller to replace it` };
    }
    if (!owner || !isWorkload(owner)) {
      const message = `pod/${name} belongs to a ${controller.kind}, and Podlab cannot try its replacement`;
      return { cause: "no controller", message };
    }
    const local = pod.spec.volumes?.find(({ emptyDir, hostPath }) =>
      hostPath || emptyDir && emptyDir.medium !== "Memory"
    );
    if (local) {
      return {
        cause: "local storage",
        message: `pod/${name} would lose what it keeps in volume ${local.name}`,
      };
    }
  }
}

/** The cluster once the node has gone, or why it cannot go. */
function without(baseline: Baseline, node: Node, { questions, isStrict }: Gate): Baseline | Refusal {
  const trial = startTrial(baseline);
  const { world } = trial;
  drainTogether(trial, [node.metadata.name]);
  const [waiting] = trial.awaited.values();
  if (waiting) {
    const why = troubleMessage(world, waiting.pod)?.replace(/\.? (no new claims|preemption:).*/, "") ??
      "it is never Ready";
    return {
      cause: "no room",
      message: `a pod of ${labelOf(waiting.account.before.object)} cannot move: ${why}`,
    };
  }
  const [block] = trial.stuck;
  if (block) return { cause: "budget", message: `${block.object}: ${block.message}` };
  if (!hasRecovered(trial)) return { cause: "no room", message: "not all of its pods are replaced" };

  world.watchers.clear();
  remove(world, currentVersion(world, node)!);
  for (const pod of podsOnNode(world, node.metadata.name)) remove(world, pod, { gracePeriod: 0 });
  settle(world);
  // A drain goes by each workload's number of Ready pods, which has not changed.
  if (questions.length === 0) return { world, workloads: baseline.workloads };
  const after = { world, workloads: survey(world, workloadsIn(world)) };
  const each = orFault(() => questions.flatMap((question) => spelledOut(world, question)));
  if (each instanceof InputError) return { cause: "what-if", message: `without it, ${each.message}` };
  for (const question of each) {
    const outcome = orFault(() => ask(after, question).answer);
    if (outcome instanceof InputError) return { cause: "what-if", message: `${flagOf(question)} needs it` };
    const [first] = [...outcome.stuck, ...isStrict ? outcome.warnings : []];
    if (first) {
      return {
        cause: "what-if",
        message: `without it, ${flagOf(question)} fails: ${
          [first.object, first.message].filter(Boolean).join(": ")
        }`,
      };
    }
  }
  return after;
}
