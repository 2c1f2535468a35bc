/** A fork of a checked cluster, with a running account of what happens to each workload in it. */
import { controllerOf } from "../../api/metadata.ts";
import { isActive, isReady, isServing } from "../../api/pods.ts";
import type { Change, Pod } from "../../api/types.ts";
import { isScalable } from "../../api/workloads.ts";
import { addCount } from "../../base/numbers.ts";
import { entry, every } from "../../base/records.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { sleepUntil } from "../../world/loop.ts";
import { ownersOf } from "../../world/workloads.ts";
import { forkWorld, type World } from "../../world/world.ts";
import { knownDelayOf } from "../settling/progress.ts";
import type { Survey } from "../survey.ts";
import type { Baseline } from "./baseline.ts";
import { podsOwed } from "./jobs.ts";
import type { Obstacle, Remark, Surge } from "./question.ts";

/** One workload's fortunes, kept current write by write. */
export interface Account {
  before: Survey;
  readyBefore: number;
  ready: number;
  least: number;
  /** Each change of `ready`, with the pod that it lost. `seconds` count from the start of the trial. */
  history: { seconds: number; ready: number; lost?: Pod }[];
  /** Pods by node. */
  left: Map<string, number>;
  arrived: Map<string, number>;
}

export interface Trial {
  world: World;
  baseline: Baseline;
  /** The workloads touched so far, by UID. */
  accounts: Map<string, Account>;
  /** The new pods that have yet to be Ready, by UID. */
  awaited: Map<string, { pod: Pod; account: Account }>;
  /** Counts each pod that leaves its node, and each new one that becomes Ready. */
  steps: number;
  /** When the last new pod became Ready. */
  lastStart: number;
  /** The nodes that have died. Their pods serve nobody, whatever their status says. */
  dead: Set<string | undefined>;
  /** The workload of the input that a pod belongs to. */
  workloadOf(pod: Pod): Survey | undefined;
  surge?: Surge;
  stuck: Obstacle[];
  warnings: Remark[];
}

/** Longer than a default progress deadline, and than the wait before a failed node's pods are evicted. */
const SPELL_SECONDS = 900;
const MOST_SPELLS = 96;

/** `world` is a new fork of the baseline's. */
export function startTrial(baseline: Baseline, world = forkWorld(baseline.world)): Trial {
  const trial: Trial = {
    world,
    baseline,
    accounts: new Map(),
    awaited: new Map(),
    steps: 0,
    lastStart: world.now,
    dead: new Set(),
    workloadOf: workloadFinder(world, baseline.workloads),
    stuck: [],
    warnings: [],
  };
  world.watchers.add((revision) => {
    if (revision.kind !== "Pod") return;
    const change = revision as Change<Pod>;
    const workload = trial.workloadOf((change.after ?? change.before)!);
    if (workload) record(trial, accountOf(trial, workload), change);
  });
  return trial;
}

export function accountOf({ accounts }: Trial, before: Survey): Account {
  return entry(accounts, before.object.metadata.uid!, (): Account => {
    const ready = before.pods.filter(isServing).length;
    return {
      before,
      readyBefore: ready,
      ready,
      least: ready,
      history: [],
      left: new Map(),
      arrived: new Map(),
    };
  });
}

/** Lets time pass until `done`, or until a whole spell goes by in which no pod leaves, becomes Ready or is due to. */
export function waitFor(trial: Trial, done: () => boolean): void {
  for (let spell = 0; spell < MOST_SPELLS; spell++) {
    const { steps } = trial;
    if (sleepUntil(trial.world, SPELL_SECONDS, done)) return;
    const isIdle = ({ before }: Account): boolean => knownDelayOf(trial.world, before.object) === Infinity;
    if (trial.steps === steps && every(trial.accounts.values(), isIdle)) return;
  }
}

/** Whether every new pod is Ready, and every workload has as many Ready as it began with. */
export function hasRecovered({ world, awaited, accounts }: Trial): boolean {
  return awaited.size === 0 && every(accounts.values(), (account) => !isShort(world, account));
}

/** Only a workload that replaces its pods, wherever it can, is ever short of them. */
export function isShort(world: World, { before: { object }, ready, readyBefore }: Account): boolean {
  return ready < readyBefore &&
    (object.kind === "Job" ? ready < podsOwed(world, object) : isScalable(object));
}

function nodeHolding(pod: Pod | undefined): string | undefined {
  return pod && isActive(pod) ? pod.spec.nodeName : undefined;
}

/** Counts the node's pods as down from now, long before the control plane marks them so. */
export function noteDeath(trial: Trial, node: string): void {
  for (const pod of podsOnNode(trial.world, node)) {
    const workload = isUp(trial, pod) && trial.workloadOf(pod);
    if (workload) count(trial, accountOf(trial, workload), pod, -1);
  }
  trial.dead.add(node);
}

function isUp({ dead }: Trial, pod: Pod | undefined): boolean {
  return isServing(pod) && !dead.has(pod!.spec.nodeName);
}

function count({ world, baseline }: Trial, account: Account, pod: Pod, gain: number): void {
  if (gain === 0) return;
  const ready = account.ready += gain;
  account.least = Math.min(account.least, ready);
  account.history.push({ seconds: world.now - baseline.world.now, ready, lost: gain < 0 ? pod : undefined });
}

function record(trial: Trial, account: Account, { before, after }: Change<Pod>): void {
  count(trial, account, (after ?? before)!, Number(isUp(trial, after)) - Number(isUp(trial, before)));

  const uid = (after ?? before)!.metadata.uid!;
  const [from, to] = [nodeHolding(before), nodeHolding(after)];
  if (from && !to && after?.status?.phase !== "Succeeded") {
    addCount(account.left, from);
    // New pods that never start, as on a node that does not exist, can come and go without end.
    if (!trial.awaited.has(uid)) trial.steps++;
  }
  if (to && !from) addCount(account.arrived, to);

  if (before && !trial.awaited.has(uid)) return;
  if (after && isActive(after) && !isReady(after)) trial.awaited.set(uid, { pod: after, account });
  else trial.awaited.delete(uid);
  if (isServing(after)) {
    trial.steps++;
    trial.lastStart = trial.world.now;
  }
}

/** Finds the workload that a pod belongs to, walking each chain of owners only once. */
function workloadFinder(world: World, workloads: Survey[]): (pod: Pod) => Survey | undefined {
  const byUid = new Map(workloads.map((each) => [each.object.metadata.uid, each]));
  const byController = new Map<string | undefined, Survey | undefined>();
  return (pod) =>
    byUid.get(pod.metadata.uid) ??
      entry(
        byController,
        controllerOf(pod)?.uid,
        () => ownersOf(world, pod).map(({ metadata }) => byUid.get(metadata.uid)).find(Boolean),
      );
}
