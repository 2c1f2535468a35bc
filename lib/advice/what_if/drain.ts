/** What if nodes are drained, as by `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`? */
import { isActive } from "../../api/pods.ts";
import type { Pod, PodDisruptionBudget } from "../../api/types.ts";
import { revise } from "../../apiserver/calls.ts";
import { getObject } from "../../apiserver/reading.ts";
import { entry, every } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { type BlockedPod, drainNode } from "../../client/drain.ts";
import { connect } from "../../cluster/connect.ts";
import { shortages } from "../../controllers/scheduler/scheduler.ts";
import { settle } from "../../world/loop.ts";
import { podsOf, topOwnerOf } from "../../world/workloads.ts";
import { forkWorld, type World } from "../../world/world.ts";
import { named } from "../survey.ts";
import { troubleMessage, whyPod } from "../why/pod.ts";
import { podsOwed } from "./jobs.ts";
import type { Obstacle } from "./question.ts";
import { type Account, hasRecovered, type Trial, waitFor } from "./trial.ts";

const CONSENT = { ignoreDaemonSets: true, deleteEmptyDirData: true, force: true };

/** As kubectl does, this cordons them all first, so that no pod moves twice. */
export function drainTogether(trial: Trial, nodes: string[]): void {
  const blocks: Blocks = new Map();
  for (const node of nodes) setCordon(trial.world, node, true);
  for (const node of nodes) {
    for (const blocked of drainNode(connect(trial.world), node, CONSENT).blocked) {
      noteBlock(trial, blocks, blocked);
    }
  }
  waitFor(trial, () => hasRecovered(trial));
  trial.stuck.push(...Array.from(blocks.values(), obstacleOf));
}

/** A rolling upgrade. It goes on past a node that is blocked, so that one run finds every obstacle. */
export function drainInTurn(trial: Trial, nodes: string[]): void {
  const { world, awaited } = trial;
  const blocks: Blocks = new Map();
  const waits = new Map<Account, { nodes: Set<string>; reasons: string }>();
  // A Job backs off before it replaces a pod, and a real drain lasts longer than that.
  const isBackingOff = ({ before: { object } }: Account): boolean =>
    object.kind === "Job" && podsOf(world, object).filter(isActive).length < podsOwed(world, object);
  const awaitStarts = (): void =>
    waitFor(
      trial,
      () =>
        every(awaited.values(), ({ pod }) => !pod.spec.nodeName) &&
        every(trial.accounts.values(), (account) => !isBackingOff(account)),
    );
  for (const node of nodes) {
    const wasCordoned = getObject(world, "Node", "", node).spec?.unschedulable ?? false;
    setCordon(world, node, true);
    const { blocked } = drainNode(connect(world), node, CONSENT);
    awaitStarts();
    for (const each of blocked) noteBlock(trial, blocks, each, true);
    const homeless = blocked.length > 0 ? [] : [...awaited.values()].filter(({ pod }) => !pod.spec.nodeName);
    const waiting = homeless.map((each) => ({ ...each, reasons: reasonsOf(world, each.pod) }));
    setCordon(world, node, wasCordoned);
    settle(world);
    awaitStarts();
    for (const { account, reasons } of waiting.filter(({ pod }) => !awaited.has(pod.metadata.uid!))) {
      entry(waits, account, () => ({ nodes: new Set<string>(), reasons })).nodes.add(node);
    }
  }
  waitFor(trial, () => hasRecovered(trial));
  trial.stuck.push(...Array.from(blocks.values(), obstacleOf));
  for (const [{ before }, { nodes, reasons }] of waits) {
    trial.warnings.push({
      ...named(before.object),
      message: `a pod is Pending for as long as ${describeNodes(nodes, "any of ")} is out: ${reasons}`,
    });
  }
}

function reasonsOf(world: World, pod: Pod): string {
  return shortages.get(world, pod.metadata.uid!)?.summary ?? troubleMessage(world, pod)!;
}

function setCordon(world: World, name: string, unschedulable: boolean): void {
  const node = getObject(world, "Node", "", name);
  revise(world, node, { spec: { ...node.spec, unschedulable } });
}

/** The pods of one workload that one cause keeps on their nodes. */
interface Block extends Omit<Obstacle, "pods" | "message"> {
  pods: Pod[];
  cause: string;
}

type Blocks = Map<string, Block>;

/** `isPassing` says that the node will be uncordoned, so a Pending replacement must be explained as it is now. */
function noteBlock(trial: Trial, blocks: Blocks, blocked: BlockedPod, isPassing = false): void {
  const { world, awaited } = trial;
  const { pod, cause, budgets } = blocked;
  const owner = topOwnerOf(world, pod) ?? pod;
  entry(blocks, `${owner.metadata.uid} ${cause} ${budgets}`, (): Block => {
    const replacement = isPassing
      ? [...awaited.values()].find((each) => each.account.before.object.metadata.uid === owner.metadata.uid)
        ?.pod
      : undefined;
    const then = replacement && forkWorld(world);
    return {
      type: cause === "terminating" ? "drain" : "budget",
      ...named(owner),
      pods: [],
      cause: causeOf(world, blocked),
      ...then && { explain: () => whyPod(then, replacement) },
    };
  }).pods.push(pod);
}

function obstacleOf({ pods, cause, ...rest }: Block): Obstacle {
  const nodes = describeNodes(new Set(pods.map(({ spec }) => spec.nodeName!)));
  return {
    ...rest,
    pods: pods.map(({ metadata }) => metadata.name),
    message: `${plural(pods.length, "pod")} cannot leave ${nodes}: ${cause}`,
  };
}

function describeNodes([first, ...others]: Set<string>, lead = ""): string {
  return others.length === 0 ? first : `${lead}${first} and ${plural(others.length, "other node")}`;
}

function causeOf(world: World, { pod, cause, budgets, message }: BlockedPod): string {
  if (cause === "terminating") return message;
  if (cause === "over budget") {
    return describeBudget(getObject(world, "PodDisruptionBudget", pod.metadata.namespace, budgets[0]));
  }
  return `${budgets.map((name) => `pdb/${name}`).join(" and ")} overlap, and the Eviction API refuses any ` +
    "pod that has more than one budget";
}

function describeBudget({ metadata, spec = {}, status = {} }: PodDisruptionBudget): string {
  const { desiredHealthy = 0, currentHealthy = 0, expectedPods = 0, conditions } = status;
  const rule = spec.maxUnavailable === undefined
    ? `minAvailable: ${spec.minAvailable ?? "unset"}`
    : `maxUnavailable: ${spec.maxUnavailable}`;
  const failure = conditions?.find(({ reason }) => reason === "SyncFailed")?.message;
  const state = failure ??
    (expectedPods === 0
      ? "it cannot tell how many pods to expect"
      : `it needs ${plural(desiredHealthy, "healthy pod")} and has ${currentHealthy}`);
  return `pdb/${metadata.name} (${rule}) allows no eviction, since ${state}`;
}
