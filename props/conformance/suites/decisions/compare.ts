/** Puts a case to Podlab, and says how its answer differs from the real one. */
import { ApiError } from "../../../../lib/api/errors.ts";
import { conditionOf } from "../../../../lib/api/metadata.ts";
import type { Pod } from "../../../../lib/api/types.ts";
import { create } from "../../../../lib/apiserver/calls.ts";
import { getObject } from "../../../../lib/apiserver/reading.ts";
import { equal } from "../../../../lib/base/records.ts";
import { explainPod } from "../../../../lib/cluster/decisions.ts";
import { scheduler } from "../../../../lib/controllers/scheduler/scheduler.ts";
import { volumeBinder } from "../../../../lib/controllers/storage/volumes.ts";
import type { Decision } from "../../../../lib/scheduler/decision.ts";
import type { SchedulerConfig } from "../../../../lib/scheduler/profile.ts";
import { configWith } from "../../../../lib/world/config.ts";
import { settle } from "../../../../lib/world/loop.ts";
import { emptyWorld, type World } from "../../../../lib/world/world.ts";
import type { Answer, Placed } from "./answer.ts";
import { boundPodsOf, type Case, fixturesOf, nodesOf, probeOf } from "./cases.ts";

function difference(what: string, real: unknown, ours: unknown): string[] {
  return equal(real, ours)
    ? []
    : [`${what}: Kubernetes has ${JSON.stringify(real)}, Podlab ${JSON.stringify(ours)}`];
}

/** As on the real side, only the scheduler and the volume binder run. */
export function worldOf(item: Case, config?: SchedulerConfig): World {
  const world = emptyWorld(1, [volumeBinder, scheduler], configWith({ scheduler: config }));
  for (const object of [...fixturesOf(item), ...nodesOf(item), ...boundPodsOf(item)]) create(world, object);
  settle(world);
  return world;
}

function feasibleIn({ nodes }: Decision): Placed["feasible"] {
  const feasible = nodes.filter(({ reasons }) => reasons.length === 0);
  return Object.fromEntries(feasible.map(({ name, scores = {} }) => [
    name,
    Object.fromEntries(Object.entries(scores).filter(([, points]) => points !== 0 && feasible.length > 1)),
  ]));
}

/** Kubernetes picks among equals at random, so each side's choice must be one of the tied best. */
function comparePlacements(real: Placed, ours: Decision, boundTo: string): string[] {
  const feasible = feasibleIn(ours);
  // The real log names only the nodes that a plugin scored. Under a profile that scores none, it has just the choice.
  const isScored = Object.values(feasible).some((scores) => Object.keys(scores).length > 0);
  const names = Object.keys({ ...real.feasible, ...isScored && feasible }).sort();
  return [
    ...names.flatMap((name) => difference(name, real.feasible[name] ?? "no fit", feasible[name] ?? "no fit")),
    ...Object.entries({ Kubernetes: real.node, Podlab: boundTo })
      .filter(([, node]) => !ours.tied.includes(node))
      .map(([side, node]) => `${side} chose ${node}, but Podlab's best are ${ours.tied.join(", ")}`),
  ];
}

export function compareWithPodlab(item: Case, real: Answer, config?: SchedulerConfig): string[] {
  const world = worldOf(item, config);
  try {
    create(world, probeOf(item));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return difference("answer", real, { outcome: "invalid", message: error.message });
  }
  const verdicts: Pod[] = [];
  world.watchers.add(({ kind, after }) => {
    if (kind === "Pod" && after?.metadata.name === "probe") verdicts.push(after as Pod);
  });
  settle(world);
  const [first] = verdicts;
  const node = first.spec.nodeName;
  if (node === undefined) {
    const outcome = first.status?.nominatedNodeName ? "preempting" : "unschedulable";
    return difference("answer", real, { outcome, message: conditionOf(first, "PodScheduled")?.message });
  }
  if (real.outcome !== "placed") return difference("answer", real, { outcome: "placed", node });
  return comparePlacements(
    real,
    explainPod(world, getObject(world, "Pod", item.probe.namespace, "probe"))!,
    node,
  );
}
