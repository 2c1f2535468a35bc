/** What keeps a cluster of many namespaces and workloads quick to check changes no answer. */
import { BINDING, judgeRequest, POLICY } from "../../lib/admission/policy/judge.ts";
import { tallyOf, usedIn } from "../../lib/admission/quota_tally.ts";
import { survey } from "../../lib/advice/survey.ts";
import { kindById } from "../../lib/api/schema/kinds.ts";
import type { KubeObject, Labels } from "../../lib/api/types.ts";
import { create, remove } from "../../lib/apiserver/calls.ts";
import { policyCluster } from "../../lib/apiserver/policies.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { withWaitersAside } from "../../lib/controllers/scheduler/queue.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { settle, sleep } from "../../lib/world/loop.ts";
import { currentVersion, forkWorld, type World } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const EMPTY = createWorld({ nodes: "1x2cpu/4Gi" });

const labels: fc.Arbitrary<Labels> = fc.dictionary(
  fc.constantFrom("team", "tier"),
  fc.constantFrom("a", "b"),
);
const namespaceSelector = fc.oneof(
  fc.constant(undefined),
  fc.record({ matchLabels: labels }),
  fc.constant({ matchExpressions: [{ key: "team", operator: "NotIn", values: ["a"] }] }),
);

function admissionObject(kind: string, name: string, spec: object): KubeObject {
  return { apiVersion: "admissionregistration.k8s.io/v1", kind, metadata: { name }, spec };
}

law({
  says: "Finding a policy's bindings by the namespace's labels gives the verdict that trying them all would.",
  when: "Always: for objects in a namespace, for Namespaces, and for objects in none.",
  lesson: "26-no-pod-exists",
  given: fc.record({ labels, selectors: fc.array(namespaceSelector, { minLength: 2, maxLength: 5 }) }),
  runs: 25,
  reaches: { "some bindings apply and some do not": 0.2 },
  holds({ labels, selectors }, seen) {
    const world = forkWorld(EMPTY);
    const team = create(world, { apiVersion: "v1", kind: "Namespace", metadata: { name: "team", labels } });
    const resourceRules = [{
      apiGroups: [""],
      apiVersions: ["v1"],
      operations: ["CREATE"],
      resources: ["*"],
    }];
    const validations = [{ expression: "false" }];
    create(world, admissionObject(POLICY, "never", { matchConstraints: { resourceRules }, validations }));
    const objects = [
      team,
      { apiVersion: "v1", kind: "Node", metadata: { name: "n" } },
      { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "c", namespace: "team" } },
    ];
    for (const [index, namespaceSelector] of selectors.entries()) {
      const spec = {
        policyName: "never",
        validationActions: ["Deny"],
        matchResources: { namespaceSelector },
      };
      create(world, admissionObject(BINDING, `b${index}`, spec));
      for (const object of objects) {
        const request = { resource: kindById(object.kind), object };
        const scanned = judgeRequest(request, { ...policyCluster(world), bindingsOver: undefined });
        seen("some bindings apply and some do not", scanned.denials.length % (index + 1) > 0);
        assertEquals(judgeRequest(request, policyCluster(world)), scanned);
      }
    }
  },
});

const resourceRule = fc.record({
  apiGroups: fc.constantFrom([""], ["*"], ["apps"]),
  apiVersions: fc.constant(["v1"]),
  operations: fc.constantFrom(["CREATE"], ["UPDATE", "DELETE"], ["*"]),
  resources: fc.constantFrom(["*"], ["*/*"], ["services"], ["services/status", "secrets"]),
});

law({
  says: "Keeping the policies for each sort of request gives the verdict that trying them all would.",
  when: "Always: for any operation and subresource, and as policies are added.",
  lesson: "26-no-pod-exists",
  given: fc.array(resourceRule, { minLength: 2, maxLength: 4 }),
  runs: 15,
  reaches: { "a request is denied": 0.5 },
  holds(rules, seen) {
    const world = forkWorld(EMPTY);
    const requests = ["Service", "Secret"].flatMap((kind) => {
      const object = { apiVersion: "v1", kind, metadata: { name: "one", namespace: "default" } };
      return [{ object }, { object, old: object }, { object, old: object, subresource: "status" }, {
        old: object,
      }]
        .map((write) => ({ resource: kindById(kind), ...write }));
    });
    for (const [index, rule] of rules.entries()) {
      const name = `p${index}`;
      const validations = [{ expression: "false" }];
      create(
        world,
        admissionObject(POLICY, name, { matchConstraints: { resourceRules: [rule] }, validations }),
      );
      create(world, admissionObject(BINDING, name, { policyName: name, validationActions: ["Deny"] }));
      for (const request of requests) {
        const scanned = judgeRequest(request, { ...policyCluster(world), policiesAbout: undefined });
        seen("a request is denied", scanned.denials.length > 0);
        assertEquals(judgeRequest(request, policyCluster(world)), scanned);
      }
    }
  },
});

const COUNTED = ["secrets", "count/configmaps", "services", "services.nodeports"];

law({
  says: "A quota that wakes only for what it limits shows what a count from scratch would.",
  when: "The cluster has settled.",
  lesson: "14-quotas",
  given: fc.record({
    limited: fc.subarray(COUNTED, { minLength: 1 }),
    kinds: fc.array(fc.constantFrom("Secret", "ConfigMap", "Service"), { minLength: 4, maxLength: 8 }),
  }),
  runs: 15,
  holds({ limited, kinds }) {
    const world = forkWorld(EMPTY);
    const make = (kind: string, fields: object): KubeObject =>
      create(world, { apiVersion: "v1", kind, metadata: { name: "one", namespace: "default" }, ...fields });
    make("ResourceQuota", { spec: { hard: Object.fromEntries(limited.map((name) => [name, "9"])) } });
    settle(world);
    for (const kind of kinds) {
      const present = world.store.get(kind, "default", "one");
      if (present) remove(world, present);
      else make(kind, kind === "Service" ? { spec: { type: "NodePort", ports: [{ port: 80 }] } } : {});
      settle(world);
      const quota = world.store.get("ResourceQuota", "default", "one")!;
      assertEquals(quota.status?.used, usedIn(tallyOf(quota, world.store.contentsOf("default"), world.now)));
    }
  },
});

const workloads = fc.array(
  fc.record({
    kind: fc.constantFrom("Deployment", "StatefulSet", "ReplicaSet"),
    replicas: fc.integer({ min: 1, max: 2 }),
    cpu: fc.constantFrom("300m", "700m", "1200m"),
  }),
  { minLength: 2, maxLength: 4 },
);

function crowded(wanted: { kind: string; replicas: number; cpu: string }[]): [World, KubeObject[]] {
  const world = forkWorld(EMPTY);
  const made = wanted.map(({ kind, replicas, cpu }, index) => {
    const labels = { app: `w${index}` };
    const containers = [{ name: "app", image: "app", resources: { requests: { cpu } } }];
    const template = { metadata: { labels }, spec: { containers } };
    const spec = { replicas, selector: { matchLabels: labels }, template };
    return create(world, { apiVersion: "apps/v1", kind, metadata: { name: labels.app }, spec });
  });
  settle(world);
  return [world, made.map((each) => currentVersion(world, each)!)];
}

law({
  says: "A workload that is surveyed alone fares as it does among all the others.",
  when: "Always.",
  lesson: "23-check-your-manifests",
  given: workloads,
  runs: 10,
  holds(wanted) {
    const [world, all] = crowded(wanted);
    assertEquals(all.flatMap((each) => survey(world, [each])), survey(world, all));
  },
});

law({
  says: "Pending pods that were set aside for a CronJob's trial still take the room that is freed after it.",
  when: "The trial leaves the cluster as it found it.",
  lesson: "23-check-your-manifests",
  given: workloads,
  runs: 10,
  reaches: { "a pod waits": 0.4 },
  holds(wanted, seen) {
    const [plain, [first]] = crowded(wanted);
    const waiting = (world: World): string[] =>
      world.store.list("Pod").filter(({ spec }) => !spec.nodeName).map(({ metadata }) => metadata.name);
    seen("a pod waits", waiting(plain).length > 0);
    const interrupted = forkWorld(plain);
    withWaitersAside(interrupted, () => settle(interrupted));
    for (const world of [plain, interrupted]) {
      remove(world, first);
      sleep(world, 60);
    }
    assertEquals(waiting(interrupted), waiting(plain));
  },
});
