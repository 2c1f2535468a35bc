/** Profiles of a KubeSchedulerConfiguration that the real scheduler starts with. */
import { fc } from "../../lib/dev_deps.ts";
import { CONFIG_KIND, CONFIG_VERSION, type Profile } from "../../lib/scheduler/config/format.ts";
import { readSchedulerConfig } from "../../lib/scheduler/config/read.ts";
import { PLUGIN_NAMES, type Point, REGISTRY } from "../../lib/scheduler/config/registry.ts";
import type { ScoringStrategy } from "../../lib/scheduler/plugins/allocation_strategy.ts";
import type { SchedulerProfile } from "../../lib/scheduler/profile.ts";
import { HOST, ZONE } from "../../lib/scheduler/test_objects.ts";
import { sometimes, usually } from "./choices.ts";
import { nodeAffinity } from "./placement.ts";

const { constant, constantFrom, record } = fc;

const GPU = "example.com/gpu";
const RESOURCES = ["cpu", "memory", "ephemeral-storage", "hugepages-2Mi", GPU];

const pluginsAt = (...points: Point[]): string[] =>
  PLUGIN_NAMES.filter((name) => points.some((point) => REGISTRY[name].points.includes(point)));

/** Up to `maxLength` of the names, in any order, each with a weight or none. */
function entries(
  names: string[],
  maxLength: number,
  weight: fc.Arbitrary<number | undefined> = constant(undefined),
): fc.Arbitrary<{ name: string; weight?: number }[]> {
  const entry = record({ name: constantFrom(...names), weight });
  return fc.uniqueArray(entry, { minLength: 1, maxLength, selector: ({ name }) => name });
}

const weight = usually(constantFrom(1, 2, 3, 5, 30, 100, 2 ** 31 - 1));

export const weights = entries(pluginsAt("score"), 5, weight);

const plugins = record({
  multiPoint: sometimes(
    record({
      enabled: usually(entries(pluginsAt("filter", "score"), 4, weight), 3),
      disabled: sometimes(entries(pluginsAt("filter", "score", "postFilter"), 2), 2),
    }),
    2,
  ),
  filter: sometimes(record({
    enabled: sometimes(entries(pluginsAt("filter"), 3), 2),
    disabled: sometimes(entries(pluginsAt("filter"), 2), 2),
  })),
  score: usually(
    record({
      enabled: usually(weights),
      disabled: sometimes(entries([...pluginsAt("score"), "*"], 2)),
    }),
    3,
  ),
  // Without the stage that prepares it, a plugin mostly fails every pod.
  preFilter: sometimes(record({ disabled: entries(pluginsAt("preFilter"), 1) }), 20),
  preScore: sometimes(record({ disabled: entries(pluginsAt("preScore"), 1) }), 20),
});

const shape = fc.uniqueArray(record({ utilization: fc.nat(100), score: fc.nat(10) }), {
  minLength: 1,
  maxLength: 4,
  selector: ({ utilization }) => utilization,
}).map((points) => points.toSorted((a, b) => a.utilization - b.utilization));

export const scoredResources = usually(entries(RESOURCES, 5, usually(fc.integer({ min: 1, max: 100 }))), 3);

export const scoringStrategy: fc.Arbitrary<ScoringStrategy> = fc.oneof(
  record({ type: constant("LeastAllocated" as const), resources: scoredResources }),
  record({ type: constant("MostAllocated" as const), resources: scoredResources }),
  record({
    type: constant("RequestedToCapacityRatio" as const),
    resources: scoredResources,
    requestedToCapacityRatio: record({ shape }),
  }),
);

const defaultConstraints = fc.uniqueArray(
  record({
    topologyKey: constantFrom(HOST, ZONE, "disk"),
    maxSkew: fc.integer({ min: 1, max: 3 }),
    whenUnsatisfiable: constantFrom("ScheduleAnyway", "DoNotSchedule"),
    nodeTaintsPolicy: sometimes(constant("Honor")),
  }),
  { maxLength: 3, selector: ({ topologyKey, whenUnsatisfiable }) => topologyKey + whenUnsatisfiable },
);

const pluginConfig = record({
  NodeResourcesFit: usually(record({
    scoringStrategy: usually(scoringStrategy),
    ignoredResources: sometimes(fc.subarray([GPU, "hugepages-2Mi", "cpu"], { minLength: 1 }), 4),
    ignoredResourceGroups: sometimes(constant(["example.com"]), 5),
  })),
  NodeResourcesBalancedAllocation: sometimes(record({ resources: entries(RESOURCES, 5) })),
  NodeAffinity: sometimes(record({ addedAffinity: nodeAffinity }), 2),
  PodTopologySpread: sometimes(record({ defaultingType: constant("List"), defaultConstraints }), 2),
  InterPodAffinity: sometimes(
    record({
      hardPodAffinityWeight: usually(constantFrom(0, 7, 100)),
      ignorePreferredTermsOfExistingPods: sometimes(fc.boolean(), 2),
    }),
    2,
  ),
}).map((all) => Object.entries(all).flatMap(([name, args]) => args ? [{ name, args }] : []));

export function profileNamed(schedulerName: string): fc.Arbitrary<Profile> {
  return record({ schedulerName: constant(schedulerName), plugins, pluginConfig }) as fc.Arbitrary<Profile>;
}

export function configurationOf(profiles: Profile[]): object {
  return { apiVersion: CONFIG_VERSION, kind: CONFIG_KIND, profiles };
}

/** As Podlab reads them from a file. */
export function readProfiles(...profiles: Profile[]): readonly SchedulerProfile[] {
  return readSchedulerConfig(configurationOf(profiles)).profiles;
}
