/** The files that configure a check: the scheduler's, and Podlab's own. */
import { fc } from "../../lib/dev_deps.ts";
import { OWN_API_VERSION as apiVersion } from "../../lib/manifest/own_files.ts";
import { configurationOf, profileNamed } from "../arbitraries/profiles.ts";
import { mutated, NUMBERS, sequence, words } from "./text.ts";
import { altered, written } from "./values.ts";

const { constant, oneof, record } = fc;

export const SCHEDULER_CONFIGS = written(altered(
  profileNamed("default-scheduler").map((profile) => JSON.parse(JSON.stringify(configurationOf([profile])))),
  [
    "percentageOfNodesToScore",
    "parallelism",
    "extenders",
    "leaderElection",
    "podMaxBackoffSeconds",
    "args",
    "kind",
  ],
));

const POOL = {
  name: "general",
  count: 2,
  min: 1,
  max: 3,
  cpu: 4,
  memory: "16Gi",
  price: 0.2,
  reserved: { cpu: "100m", memory: "1Gi" },
  maxPods: 30,
  ephemeralStorage: "50Gi",
  architecture: "arm64",
  gpus: 1,
  resources: { "hugepages-2Mi": "1Gi", "example.com/key": 2 },
  labels: { disk: "ssd" },
  taints: ["a=b:PreferNoSchedule", { key: "c", value: "d", effect: "PreferNoSchedule" }],
  zones: ["a", "b"],
  zoneLabels: ["example.com/zone"],
  volumeLimits: { "disk.example.com": 2 },
};

export const POOL_FILES = written(altered(constant({ apiVersion, kind: "NodePools", pools: [POOL] })));

const EXPRESSIONS = fc.letrec<{ any: string }>((tie) => ({
  any: oneof(
    { maxDepth: 3 },
    words(
      `spec.members spec.shards spec.resources spec.none metadata.name self kind spec.shards[0] spec["constructor"]
      spec.__proto__ "a" true null [1] {}`,
    ),
    NUMBERS,
    sequence("(", tie("any"), words("+ - * == < && ||"), tie("any"), ")"),
    sequence(words("min max sum int ! -"), "(", tie("any"), ")"),
    sequence(words("min max endsWith"), "(", tie("any"), ",", tie("any"), ")"),
    sequence(tie("any"), "?", tie("any"), ":", tie("any")),
  ),
})).any;

/** An expression that suits its place, but for one time in eight. */
function filled(usual: string): fc.Arbitrary<string> {
  const any = sequence("$(", EXPRESSIONS, ")");
  return oneof({ arbitrary: constant(usual), weight: 21 }, any, any, mutated(any));
}

export const CACHE = JSON.stringify({
  apiVersion: "example.com/v1",
  kind: "Cache",
  metadata: { name: "sessions" },
  spec: { members: 2, shards: [{ name: "a" }], resources: { requests: { cpu: "100m" } } },
});

const MADE = record({
  $each: filled("$(spec.shards)"),
  $let: record({ size: filled("$(spec.members || 3)") }),
  $if: filled("$(size > 0)"),
  kind: words("StatefulSet Deployment DaemonSet"),
  metadata: record({ name: filled("$(metadata.name)-$(index)") }),
  spec: record({
    $merge: fc.tuple(record({ replicas: filled("$(size)") }), filled("$(spec.none)")),
    template: record({
      spec: record({
        containers: fc.tuple(record({ name: constant("cache"), resources: filled("$(spec.resources)") })),
      }),
    }),
  }),
});

const RULES = record({
  apiVersion: constant(apiVersion),
  kind: constant("OperatorRule"),
  for: constant("Cache.example.com"),
  with: record({ other: record({ kind: constant("Deployment"), name: filled("web") }) }),
  assumes: fc.tuple(filled("taken to run")),
  makes: fc.tuple(MADE),
});
const RULE_KEYS = [
  "$if",
  "$let",
  "$each",
  "$as",
  "$merge",
  "labels",
  "selector",
  "scaledToZero",
  "leavesOut",
];

export const RULE_FILES = written(oneof(RULES, altered(RULES, RULE_KEYS)));

export const PROJECT_FILES = written(altered(
  constant({
    apiVersion,
    kind: "Project",
    paths: ["web.yaml"],
    nodes: "2x2cpu/4Gi",
    zones: 2,
    strict: true,
  }),
  ["seed", "rules", "drain", "min-ready", "output", "namespace", "add-nodes", "scheduler-config"],
));
