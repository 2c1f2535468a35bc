/** The scheduler as a pure function, with every reason behind its answer. */
import type { Objects, Pod } from "../api/types.ts";
import { Cycle, type Objection, reportedFailures } from "./cycle.ts";
import type { Decision, NodeVerdict, Rejection } from "./decision.ts";
import type { Drivers } from "./devices/inventory.ts";
import { diagnose } from "./diagnosis.ts";
import { evaluate, type Scored } from "./evaluate.ts";
import type { NodeInfo } from "./node_info.ts";
import { podName } from "./pod_names.ts";
import { DEFAULT_PROFILE, type SchedulerProfile } from "./profile.ts";
import { lotOf } from "./scoring.ts";
import { Snapshot } from "./snapshot.ts";

/** Decides where `pod` would go among `objects`. If they hold the pod itself, it is left out of the count. */
export function schedulePod(
  pod: Pod,
  objects: Objects,
  { seed = 1, profile = DEFAULT_PROFILE, drivers }: {
    seed?: number;
    profile?: SchedulerProfile;
    drivers?: Drivers;
  } = {},
): Decision {
  const snapshot = new Snapshot(objects, drivers);
  snapshot.apply({ kind: "Pod", before: objects.get("Pod", pod.metadata.namespace, pod.metadata.name) });
  return decide(pod, snapshot, profile, seed);
}

/** `schedulePod`, for a pod that is not bound in a snapshot that is already there. */
export function decide(pod: Pod, snapshot: Snapshot, profile: SchedulerProfile, seed: number): Decision {
  const cycle = new Cycle(pod, snapshot, profile);
  const lot = lotOf(pod, seed);
  const { feasible, tied, winner, nominated } = evaluate(cycle, lot);
  const { message = null, preemption } = winner ? {} : diagnose(cycle, lot);
  const scored = new Map(feasible.map((each) => [each.node, each]));
  // The error left the scheduler with no scores at all.
  const isUnscored = !winner && cycle.scoringError !== undefined;
  const { name, namespace } = podName(pod);
  return {
    pod: name,
    namespace,
    node: winner?.name ?? null,
    message,
    nodes: snapshot.nodes.map((node) =>
      scored.has(node) ? accepted(cycle, scored.get(node)!, isUnscored) : rejected(cycle, node)
    ),
    tied: tied.map((node) => node.name),
    ...preemption && { preemption: { node: preemption.node.name, victims: preemption.victims.map(podName) } },
    ...nominated && { nominated },
    ...cycle.isGated && { gated: true },
  };
}

function accepted({ scorers }: Cycle, { node, points, total }: Scored, isUnscored: boolean): NodeVerdict {
  if (isUnscored) return { name: node.name, reasons: [], rejections: [] };
  const scores = Object.fromEntries(scorers.map(({ plugin }, i) => [plugin.name, points[i]]));
  return { name: node.name, reasons: [], rejections: [], scores, total };
}

function rejected(cycle: Cycle, node: NodeInfo): NodeVerdict {
  const withNominated = cycle.withNominated(node, () => rejectionsOf(cycle, node));
  const rejections = withNominated.length > 0 ? withNominated : rejectionsOf(cycle, node);
  return { name: node.name, reasons: [...new Set(rejections.map(({ reason }) => reason))], rejections };
}

/** Goes on past the first failing filter, where Kubernetes stops. */
function rejectionsOf(cycle: Cycle, node: NodeInfo): Rejection[] {
  const early = cycle.earlyObjection(node);
  const objections: Objection[] = early ? [early] : [];
  for (const { plugin, filter } of cycle.filters) {
    const failures = plugin === early?.plugin ? undefined : filter(node);
    if (failures) objections.push({ plugin, failures });
  }
  return objections.flatMap((objection, position) =>
    objection.failures.map((failure) => ({
      plugin: objection.plugin.name,
      reason: failure.reason,
      reported: position === 0 && reportedFailures(objection).includes(failure),
      ...failure.explain(),
    }))
  );
}
