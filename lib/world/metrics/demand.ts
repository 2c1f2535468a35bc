/** What containers want to use: loads that a script sets, and the processes that run in them. */
import { isKind } from "../../api/metadata.ts";
import { isServing } from "../../api/pods.ts";
import type { Change, KubeObject, Pod } from "../../api/types.ts";
import { equal } from "../../base/records.ts";
import { demandsOf } from "../../kubelet/life/demand.ts";
import { addUsages, IDLE, type Usage } from "../../kubelet/load.ts";
import type { LoadResource } from "../../manifest/load_columns.ts";
import type { LoadCurve, Step } from "../../manifest/load_curve.ts";
import { runtimes } from "../runtimes.ts";
import { ownersOf, podsOf } from "../workloads.ts";
import { type Controller, currentVersion, defineMemory, enqueue, wakeAt, type World } from "../world.ts";
import { wakeAutoscalers } from "./hpa_schedule.ts";

const NAME = "demand";

/** One resource of one container, which is the pod's first unless named. */
interface Slot {
  container?: string;
  resource: LoadResource;
}

/** What a script has asked of one pod or workload. */
interface Load {
  target: KubeObject;
  series: (Slot & { start: number; steps: Step[] })[];
}

/**
 * A load as it was last handed out. That happens once all kubelets have had their turn, so that replicas which
 * start together share it from the first, and no early one takes it all.
 */
interface Shares {
  totals: (Slot & { amount: number })[];
  pods: ReadonlySet<string>;
}

/** Both by the target's UID. */
const loads = defineMemory<Load>("loads");
const shares = defineMemory<Shares>("load shares");

function changeLoad(world: World, target: KubeObject, change: (load: Load) => Partial<Load>): void {
  const uid = target.metadata.uid!;
  const load = loads.get(world, uid) ?? { target, series: [] };
  loads.set(world, uid, { ...load, ...change(load) });
  enqueue(world, NAME, uid);
}

/** Starts a curve now. It replaces the load of the resources that it names, and leaves the others. */
export function setLoad(world: World, target: KubeObject, curve: LoadCurve, container?: string): void {
  changeLoad(world, target, ({ series }) => ({
    series: [
      ...series.filter((each) => each.container !== container || !curve.has(each.resource)),
      ...[...curve].map(([resource, steps]) => ({ container, resource, steps, start: world.now })),
    ],
  }));
}

/** Unlike a load of 0, this gives a pod its share of its workload's load again. */
export function clearLoad(world: World, target: KubeObject): void {
  changeLoad(world, target, () => ({ series: [] }));
}

/** What the pod's containers want now, by name. Idle ones are left out, and an idle pod gives undefined. */
export function demandOf(world: World, pod: Pod): Map<string, Usage> | undefined {
  let wanted = loads.all(world).size > 0 ? scriptedDemand(world, pod) : undefined;
  const runtime = runtimes.get(world, pod.metadata.uid!);
  for (const [container, demand] of runtime ? demandsOf(runtime) : []) {
    wanted ??= new Map();
    wanted.set(container, addUsages(wanted.get(container) ?? IDLE, demand));
  }
  return wanted;
}

/** For each container and resource, the load nearest to the pod stands: its own before its workload's. */
function scriptedDemand(world: World, pod: Pod): Map<string, Usage> | undefined {
  let wanted: Map<string, Usage> | undefined;
  for (const source of [...isServing(pod) ? ownersOf(world, pod).reverse() : [], pod]) {
    const given = shares.get(world, source.metadata.uid!);
    if (!given?.pods.has(pod.metadata.uid!)) continue;
    for (const { container = pod.spec.containers[0].name, resource, amount } of given.totals) {
      const share = resource === "cpu" ? amount / given.pods.size : Math.floor(amount / given.pods.size);
      wanted ??= new Map();
      wanted.set(container, { ...wanted.get(container) ?? IDLE, [resource]: share });
    }
  }
  return wanted;
}

/** All that is asked of a workload and its running pods, even while none is Ready to take it. */
export function workloadDemand(world: World, workload: KubeObject): Usage | undefined {
  const given = shares.get(world, workload.metadata.uid!);
  const unserved = given?.pods.size === 0 ? given.totals : [];
  const parts = [
    ...unserved.map(({ resource, amount }) => ({ ...IDLE, [resource]: amount })),
    ...podsOf(world, workload).filter(isRunning).flatMap((pod) => [...demandOf(world, pod)?.values() ?? []]),
  ];
  if (parts.length === 0) return undefined;
  const total = parts.reduce(addUsages);
  // Fractional shares need not add up exactly.
  return { ...total, cpu: Math.round(total.cpu * 1e6) / 1e6 };
}

const isRunning = (pod: Pod | undefined): boolean => pod?.status?.phase === "Running";

export function wakeKubelet(world: World, { spec }: Pod): void {
  if (spec.nodeName) enqueue(world, "kubelet", spec.nodeName);
}

/** Hands loads out to pods, and tells their kubelets. A key is the UID of a load's target. */
export const demandController: Controller = {
  name: NAME,
  watches: {
    "*"(world, change) {
      if (loads.all(world).size === 0 || !movesLoad(change)) return;
      for (const object of [change.before, change.after]) {
        for (const { metadata } of object ? [object, ...ownersOf(world, object)] : []) {
          if (loads.get(world, metadata.uid!)) enqueue(world, NAME, metadata.uid!);
        }
      }
    },
  },
  reconcile(world, uid) {
    const load = loads.get(world, uid);
    if (load === undefined) return;
    const stored = currentVersion(world, load.target);
    const target = stored?.metadata.uid === uid ? stored : undefined;
    const pods = target ? podsOf(world, target) : [];
    for (const pod of pods) wakeKubelet(world, pod);
    wakeAutoscalers(world);

    if (target === undefined || load.series.length === 0) {
      loads.delete(world, uid);
      return shares.delete(world, uid);
    }
    let next = Infinity;
    const totals = load.series.map(({ container, resource, start, steps }) => {
      const begun = stepsBegun(steps, start, world.now);
      next = Math.min(next, start + (steps[begun]?.time ?? Infinity));
      return { container, resource, amount: steps[begun - 1]?.amount ?? 0 };
    });
    const takers = isKind(target, "Pod") ? pods : pods.filter(isServing);
    shares.set(world, uid, { totals, pods: new Set(takers.map(({ metadata }) => metadata.uid!)) });
    if (next < Infinity) wakeAt(world, NAME, uid, next);
  },
};

function movesLoad({ before, after }: Change): boolean {
  if (!before || !after || !equal(before.metadata.ownerReferences, after.metadata.ownerReferences)) {
    return true;
  }
  return isKind(after, "Pod") &&
    (isServing(after) !== isServing(before as Pod) || isRunning(after) !== isRunning(before as Pod));
}

function stepsBegun(steps: Step[], start: number, now: number): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (start + steps[middle].time <= now) low = middle + 1;
    else high = middle;
  }
  return low;
}
