/** What all rollouts at once take of the cluster's room, and which of them have to wait for it. */
import { conditionOf } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import { reservedSpec } from "../../api/resize.ts";
import { requestedAmounts } from "../../api/resources.ts";
import type { Change, Pod } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { shortages } from "../../controllers/scheduler/scheduler.ts";
import { refusals } from "../../controllers/shared/retries.ts";
import { topOwnerOf } from "../../world/workloads.ts";
import { nodeUsage } from "../node_usage.ts";
import { type Named, named } from "../survey.ts";
import type { Peak, Surge, Wait } from "./question.ts";
import { rollEverything } from "./rollout.ts";
import type { Account, Trial } from "./trial.ts";

type Resource = "cpu" | "memory" | "pods";

export function surgeEverything(trial: Trial): void {
  const room = watchRoom(trial);
  const waitsForRoom = watchUnschedulable(trial);
  rollEverything(trial);
  const keyOf = ({ namespace, object }: Named): string => `${namespace}/${object}`;
  const stuck = new Set(trial.stuck.map(keyOf));
  const waits = [...waitsForRoom.values(), ...quotaWaits(trial)];
  trial.surge = { ...room, waits: waits.map((wait) => ({ ...wait, deadlocked: stuck.has(keyOf(wait)) })) };
}

/** A pod holds its room until it is gone, and so also while it is Terminating. */
function heldBy(pod: Pod | undefined, resource: Resource): number {
  if (!pod?.spec.nodeName || isFinished(pod)) return 0;
  return resource === "pods" ? 1 : requestedAmounts(reservedSpec(pod)).get(resource) ?? 0;
}

function watchRoom({ world }: Trial): Omit<Surge, "waits"> {
  const nodes = nodeUsage(world.store);
  const watch = (resource: Resource): Peak => {
    let held = sum(nodes, (node) => node[resource].requested);
    const room = { before: held, peak: held, allocatable: sum(nodes, (node) => node[resource].allocatable) };
    world.watchers.add((revision) => {
      if (revision.kind !== "Pod") return;
      const { before, after } = revision as Change<Pod>;
      held += heldBy(after, resource) - heldBy(before, resource);
      room.peak = Math.max(room.peak, held);
    });
    return room;
  };
  return { cpu: watch("cpu"), memory: watch("memory"), pods: watch("pods") };
}

type Waits<K> = Map<K, Omit<Wait, "deadlocked">>;

function watchUnschedulable({ world, awaited }: Trial): Waits<Account> {
  const waits: Waits<Account> = new Map();
  const seen = new Set<string>();
  world.watchers.add(({ kind, after }) => {
    const uid = after?.metadata.uid ?? "";
    const newcomer = kind === "Pod" && !seen.has(uid) && awaited.get(uid);
    const scheduled = newcomer && conditionOf(newcomer.pod, "PodScheduled");
    if (!newcomer || !scheduled || scheduled.reason !== "Unschedulable") return;
    seen.add(uid);
    entry(waits, newcomer.account, () => ({
      ...named(newcomer.account.before.object),
      for: "room" as const,
      pods: [] as string[],
      reason: shortages.get(world, uid)?.summary ?? scheduled.message ?? "",
    })).pods.push(newcomer.pod.metadata.name);
  });
  return waits;
}

/** A pod that a quota refuses never exists, so only its controller's record of the refusal tells of it. */
function quotaWaits({ world, baseline }: Trial): Omit<Wait, "deadlocked">[] {
  const waits: Waits<string | undefined> = new Map();
  for (const [uid, refused] of refusals.all(world)) {
    const reason = refused.error.message.replace(/^.* is forbidden: /, "");
    if (refused === refusals.get(baseline.world, uid) || !reason.startsWith("exceeded quota")) continue;
    const owner = topOwnerOf(world, refused.owner) ?? refused.owner;
    waits.set(owner.metadata.uid, { ...named(owner), for: "quota", pods: [], reason });
  }
  return [...waits.values()];
}
