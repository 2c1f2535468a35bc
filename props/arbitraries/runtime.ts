/** Pods as a kubelet sees them: what they ask for, and what they use. Amounts are millicores and mebibytes. */
import type { Container, Node, Pod, QosClass, ResourceList } from "../../lib/api/types.ts";
import { MEBIBYTE } from "../../lib/base/numbers.ts";
import { fc } from "../../lib/dev_deps.ts";
import { IDLE, type PodLoad } from "../../lib/kubelet/load.ts";

export interface Size {
  cpu?: number;
  memory?: number;
}

/** Few values, so that ties and exact fits are common. */
export const hundreds = (least: number, most: number): fc.Arbitrary<number> =>
  fc.constantFrom(...Array.from({ length: most - least + 1 }, (_, i) => 100 * (least + i)));

export const size: fc.Arbitrary<Size> = fc.tuple(
  fc.subarray(["cpu", "memory"]),
  hundreds(1, 4),
  hundreds(1, 4),
)
  .map(([stated, ...amounts]) => Object.fromEntries(stated.map((name, i) => [name, amounts[i]])));

export function listOf({ cpu, memory }: Size): ResourceList {
  return { ...cpu && { cpu: `${cpu}m` }, ...memory && { memory: `${memory}Mi` } };
}

export function container(name: string, requests: Size, limits: Size = {}): Container {
  return { name, image: "app", resources: { requests: listOf(requests), limits: listOf(limits) } };
}

export function podOf(name: string, spec: Pod["spec"]): Pod {
  return { apiVersion: "v1", kind: "Pod", metadata: { name, namespace: "default" }, spec };
}

export function nodeOf(size: Size): Node {
  const capacity = { ...listOf(size), pods: "110" };
  const status = { capacity, allocatable: capacity };
  return { apiVersion: "v1", kind: "Node", metadata: { name: "node" }, status };
}

/** Its pods may have `size.memory`, margin for eviction included, and the system has 1Gi of its own. */
export function reservedNodeOf(size: Size & { memory: number }): Node {
  const capacityWith = (more: number) => nodeOf({ ...size, memory: size.memory + more }).status!.capacity;
  return { ...nodeOf(size), status: { capacity: capacityWith(1024), allocatable: capacityWith(-100) } };
}

/** A pod of one container. Its class is known from how it was made, and not from the rule under test. */
export interface Tenant {
  name: string;
  qos: QosClass;
  priority: number;
  /** Of CPU and of memory alike. A Guaranteed pod has it as its limit too. */
  request: number;
  /** Within the limit, if there is one. */
  uses: number;
  /** What it would use with no limit. */
  wants: number;
}

export const tenants: fc.Arbitrary<Tenant[]> = fc.array(
  fc.record({
    qos: fc.constantFrom<QosClass>("Guaranteed", "Burstable", "BestEffort"),
    priority: fc.constantFrom(0, 1000),
    request: hundreds(1, 4),
    wants: hundreds(0, 7),
  }),
  { minLength: 3, maxLength: 6 },
).map((drawn) =>
  drawn.map(({ qos, priority, request, wants }, i) => ({
    name: `pod-${i}`,
    qos,
    priority,
    request: qos === "BestEffort" ? 0 : request,
    uses: qos === "Guaranteed" ? Math.min(wants, request) : wants,
    wants,
  }))
);

export function tenantPod({ name, qos, priority, request }: Tenant): Pod {
  const requests = { cpu: request, memory: request };
  const containers = [container("app", requests, qos === "Guaranteed" ? requests : {})];
  return podOf(name, { priority, containers });
}

export function tenantLoad(tenant: Tenant, memory = tenant.uses): PodLoad {
  const usage = { ...IDLE, cpu: tenant.wants, memory: memory * MEBIBYTE };
  return { pod: tenantPod(tenant), containers: new Map([["app", usage]]) };
}

export function pairs<T>(items: T[]): [earlier: T, later: T][] {
  return items.flatMap((earlier, i) => items.slice(i + 1).map((later): [T, T] => [earlier, later]));
}
