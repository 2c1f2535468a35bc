/** Held by the compiler: what the public functions accept, and what an editor can offer in them. */
import type { inquiryResult } from "../lib/advice/what_if/inquire.ts";
import { assertEquals } from "../lib/dev_deps.ts";
import * as podlab from "../mod.ts";

type Amount = string | number;
type Load = { pod: object; usage: Amount | Record<string, Amount> };

/** The parameters of the first release. As properties, they are compared strictly. */
interface FirstRelease {
  applyLimitRanges: (podOrClaim: object, limitRanges: readonly object[]) => podlab.LimitRangeResult;
  checkQuota: (object: object, quota: object, existing?: readonly object[]) => podlab.QuotaRefusal | null;
  Cluster: new (options?: { nodes?: string | readonly object[]; seed?: number }) => podlab.Cluster;
  evictionOrder: (
    pods: readonly Load[],
    resource?: "memory" | "ephemeral-storage",
  ) => podlab.EvictionCandidate[];
  oomScoreAdj: (pod: object, nodeMemory: Amount) => Record<string, number>;
  parseManifests: (text: string) => podlab.KubeObject[];
  qosClass: (pod: object) => podlab.QosClass;
  quotaUsage: (quota: object, objects: readonly object[]) => podlab.ResourceList;
  recommendReplicas: (
    autoscaler: object,
    input: { pods: readonly { pod: object }[] },
  ) => podlab.Recommendation;
  schedule: (pod: object, objects: readonly object[], options?: { seed?: number }) => podlab.Decision;
  shareCpu: (pods: readonly Load[], nodeCpu: Amount) => Record<string, number>[];
}

type Argument<F extends (...args: never) => unknown, N extends number = 0> = NonNullable<Parameters<F>[N]>;
type Holds<Claims extends true[]> = Claims;
type Extends<A, B> = [A] extends [B] ? true : false;
/** An editor offers the fields of each member of a union, and `object` has none. */
type Offers<Input, T> = Extends<T, Extract<Input, podlab.KubeObject>>;

export type Claims = Holds<[
  Extends<typeof podlab, FirstRelease>,
  Extends<string | object | readonly object[], Argument<podlab.Cluster["apply"]>>,
  Extends<podlab.MeasuredPod["pod"] | podlab.PodUsage["pod"], object>,
  Offers<Argument<typeof podlab.applyLimitRanges>, podlab.Pod | podlab.PersistentVolumeClaim>,
  Offers<Argument<typeof podlab.applyLimitRanges, 1>[number], podlab.LimitRange>,
  Offers<Argument<typeof podlab.check>, podlab.Deployment & { kind: "Deployment" }>,
  Offers<Argument<typeof podlab.checkQuota, 1>, podlab.ResourceQuota>,
  Offers<Argument<typeof podlab.oomScoreAdj>, podlab.Pod>,
  Offers<Argument<typeof podlab.qosClass>, podlab.Pod>,
  Offers<Argument<typeof podlab.quotaUsage>, podlab.ResourceQuota>,
  Offers<Argument<typeof podlab.recommendReplicas>, podlab.HorizontalPodAutoscaler>,
  Offers<Argument<typeof podlab.schedule>, podlab.Pod>,
  Offers<Argument<typeof podlab.schedule, 1>[number], podlab.Node & { kind: "Node" }>,
  Offers<Argument<podlab.Cluster["apply"]>, podlab.Deployment & { kind: "Deployment" }>,
  Offers<podlab.MeasuredPod["pod"], podlab.Pod>,
  Offers<podlab.PodUsage["pod"], podlab.Pod>,
  // The report's type leaves out no field that the command prints.
  Extends<Paths<ReturnType<typeof inquiryResult>>, Paths<podlab.CheckReport>>,
]>;

type Paths<T> = T extends readonly (infer Item)[] ? Paths<Item>
  : T extends podlab.KubeObject ? never
  : T extends object ? { [K in keyof T & string]: K | `${K}.${Paths<T[K]>}` }[keyof T & string]
  : never;

Deno.test("a literal may leave fields out, have others, and give a quantity as a number", () => {
  const qos = podlab.qosClass({
    spec: { newField: true, containers: [{ name: "app", resources: { limits: { cpu: 1, memory: 1e9 } } }] },
  });
  assertEquals(qos, "Guaranteed");
});
