/** The recorded decisions, with the probe as the first of several replicas that share one ranking. */
import type { Pod } from "../../../../lib/api/types.ts";
import { create } from "../../../../lib/apiserver/calls.ts";
import { sum } from "../../../../lib/base/numbers.ts";
import { assert, assertEquals } from "../../../../lib/dev_deps.ts";
import { Placer } from "../../../../lib/scheduler/placer.ts";
import { DEFAULT_PROFILE } from "../../../../lib/scheduler/profile.ts";
import { schedulePod } from "../../../../lib/scheduler/schedule.ts";
import { Snapshot } from "../../../../lib/scheduler/snapshot.ts";
import { objectsOf } from "../../../../lib/scheduler/test_objects.ts";
import { parseRecording } from "../../harness/recording.ts";
import recording from "../../recordings/decisions.jsonl" with { type: "text" };
import type { Answer, Placed } from "./answer.ts";
import { type Case, probeOf } from "./cases.ts";
import { worldOf } from "./compare.ts";

const REPLICAS = 5;
/** Only pods with an owner share a ranking. A Job, unlike a ReplicaSet, changes no score. */
const JOB = { apiVersion: "batch/v1", kind: "Job", name: "probe", uid: "made-up", controller: true };

function bestOf({ feasible }: Placed): string[] {
  const total = (name: string): number => sum(Object.values(feasible[name]), (points) => points);
  const names = Object.keys(feasible);
  return names.filter((name) => total(name) === Math.max(...names.map(total)));
}

Deno.test("the fast path gives the recorded answer, and then places replicas as a full evaluation does", () => {
  let laterReplicas = 0;
  for (const [i, exchange] of parseRecording(recording).entries()) {
    const [item, real, which] = [exchange.case as Case, exchange.answer as Answer, `line ${i + 1}`];
    if (real.outcome === "invalid") continue;
    const world = worldOf(item);
    const stored = world.store.kinds().flatMap((kind) => world.store.list(kind));
    const objects = objectsOf(stored);
    const probe = create(world, probeOf(item)) as Pod;
    const placer = new Placer(new Snapshot(objects), [DEFAULT_PROFILE], 1);
    for (let n = 0; n < REPLICAS; n++) {
      const metadata = { ...probe.metadata, ownerReferences: probe.metadata.ownerReferences ?? [JOB] };
      const replica = { ...probe, metadata: n === 0 ? metadata : { ...metadata, name: `probe-${n}` } };
      const { node, diagnosis } = placer.place(replica);
      if (n > 0) {
        const plain = schedulePod(replica, objects, { seed: 1 });
        assertEquals([node?.name ?? null, diagnosis?.message ?? null], [plain.node, plain.message], which);
        laterReplicas++;
      } else if (real.outcome === "placed") assert(node && bestOf(real).includes(node.name), which);
      else assertEquals(diagnosis?.message, real.message, which);
      if (!node) break;
      const bound = { ...replica, spec: { ...replica.spec, nodeName: node.name } };
      stored.push(bound);
      placer.apply({ kind: "Pod", before: replica, after: bound });
    }
  }
  assert(laterReplicas >= 100, `Only ${laterReplicas} replicas followed a first`);
});
