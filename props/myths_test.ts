/**
 * Popular claims that are false. Each is tried on generated scripts in the lab until one refutes it, and
 * lessons/24-myths.md must show that script once it has been shrunk.
 */
import lessonText from "../lessons/24-myths.md" with { type: "text" };
import type { Node } from "../lib/api/types.ts";
import { assert, assertEquals, assertNotEquals, fc } from "../lib/dev_deps.ts";
import { parseLesson } from "../lib/lesson/parse.ts";
import { Cluster } from "../mod.ts";
import { FIXED_SEED, myth } from "./law.ts";

interface LabMyth<T> {
  says: string;
  given: fc.Arbitrary<T>;
  /** In place of the lab's own. */
  nodes?: Node[];
  commands: (value: T) => string[];
  /** What a believer expects of the lab after the commands. */
  expects: (lab: Cluster) => void;
}

/** The commands under the lesson's heading for a myth. */
function shownFor(says: string): string[] {
  const section = lessonText.split(/^(?=## )/m).find((text) => text.split("\n")[0].includes(says)) ?? "";
  return parseLesson(`# Myth\n${section}`, "24-myths.md").blocks.flatMap((block) =>
    block.type === "console" ? block.commands.map(({ text }) => text) : []
  );
}

function labMyth<T>({ says, given, nodes, commands, expects }: LabMyth<T>): void {
  const script = (value: T): string => commands(value).join("\n");
  function holds(value: T): void {
    const lab = new Cluster(nodes && { nodes });
    const { code, stderr } = lab.run(`set -e\n${script(value)}`);
    // Not an assertion, since a broken script refutes nothing.
    if (code !== 0) throw new Error(stderr);
    expects(lab);
  }
  myth({ says, lesson: "24-myths", given, script, holds });
  Deno.test(`The lesson shows the shrunk case against: ${says}`, () => {
    const { counterexample } = fc.check(fc.property(given, holds), { seed: FIXED_SEED, numRuns: 1000 });
    assert(counterexample);
    const shrunk = commands(counterexample[0]);
    assertEquals(shownFor(says).slice(0, shrunk.length), shrunk);
  });
}

/** The command that makes a pod. `resources` and the lines of `spec` are YAML. */
function pod(name: string, resources: string, ...spec: string[]): string {
  return [
    "kubectl apply -f - <<EOF",
    "apiVersion: v1",
    "kind: Pod",
    `metadata: { name: ${name} }`,
    "spec:",
    ...spec.map((line) => `  ${line}`),
    `  containers: [{ name: app, image: nginx${resources && `, resources: { ${resources} }`} }]`,
    "EOF",
  ].join("\n");
}

function hundreds(min: number, max: number): fc.Arbitrary<number> {
  return fc.integer({ min, max }).map((count) => count * 100);
}

const ON_NODE1 = "nodeName: kube-node1";
/** A worker whose pods have as much memory as in the lab, with 1Gi more that is reserved for the system. */
const RESERVED: Node = {
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: "kube-node1" },
  status: {
    capacity: { cpu: "2", memory: "5Gi", pods: "110" },
    allocatable: { cpu: "2", memory: "3996Mi", pods: "110" },
  },
};
/** Mebibytes in use that put it past its eviction threshold. */
const TOO_MUCH = 4050;

labMyth({
  says: "A pod fits if the cluster has enough free CPU in total.",
  given: hundreds(1, 60),
  commands: (cpu) => [pod("web", `requests: { cpu: ${cpu}m }`)],
  expects: (lab) => assert(lab.get("Pod", "web")?.spec.nodeName),
});

labMyth({
  says: "A preferred affinity always wins if its node fits.",
  given: fc.record({
    weightBelowMost: fc.nat(99),
    discouraged: fc.subarray(["kube-node1", "kube-node2", "kube-node3"]),
  }),
  commands: ({ weightBelowMost, discouraged }) => [
    "kubectl label node kube-node1 disk=ssd",
    ...discouraged.map((node) => `kubectl taint node ${node} spot:PreferNoSchedule`),
    pod(
      "web",
      "",
      "affinity:",
      "  nodeAffinity:",
      "    preferredDuringSchedulingIgnoredDuringExecution:",
      `      - weight: ${100 - weightBelowMost}`,
      "        preference: { matchExpressions: [{ key: disk, operator: In, values: [ssd] }] }",
    ),
  ],
  expects: (lab) => assertEquals(lab.get("Pod", "web")?.spec.nodeName, "kube-node1"),
});

labMyth({
  says: "A toleration sends the pod to the tainted node.",
  given: hundreds(1, 15),
  commands: (cpu) => [
    pod("resident", `requests: { cpu: ${cpu}m }`, ON_NODE1),
    "kubectl taint node kube-node1 gpu:NoSchedule",
    pod("web", "", "tolerations: [{ key: gpu, operator: Exists }]"),
  ],
  expects: (lab) => assertEquals(lab.get("Pod", "web")?.spec.nodeName, "kube-node1"),
});

labMyth({
  says: "A cordoned node takes no new pods.",
  given: fc.subarray(["nodeSelector: { kubernetes.io/hostname: kube-node1 }", ON_NODE1]),
  commands: (wishes) => ["kubectl cordon kube-node1", pod("web", "", ...wishes)],
  expects: (lab) => assertNotEquals(lab.get("Pod", "web")?.spec.nodeName, "kube-node1"),
});

labMyth({
  says: "A pod whose requests equal its limits is Guaranteed.",
  given: fc.subarray(["cpu: 100m", "memory: 100Mi"], { minLength: 1 }).map((parts) => parts.join(", ")),
  commands: (amounts) => [pod("web", `requests: { ${amounts} }, limits: { ${amounts} }`)],
  expects: (lab) => assertEquals(lab.get("Pod", "web")?.status?.qosClass, "Guaranteed"),
});

labMyth({
  says: "A node that runs out of memory evicts before anything is killed.",
  given: hundreds(30, 45),
  commands: (use) => [pod("web", "", ON_NODE1), `podlab load pod/web --memory ${use}Mi`, "sleep 30"],
  expects: (lab) =>
    assertNotEquals(
      lab.get("Pod", "web")?.status?.containerStatuses?.[0].lastState?.terminated?.reason,
      "OOMKilled",
    ),
});

labMyth({
  says: "QoS class alone decides the eviction order.",
  nodes: [RESERVED],
  given: fc.record({ request: hundreds(1, 10), use: hundreds(1, 39) }),
  commands: ({ request, use }) => [
    pod("best-effort", "", ON_NODE1),
    pod("burstable", `requests: { memory: ${request}Mi }`, ON_NODE1),
    `podlab load pod/best-effort --memory ${TOO_MUCH - use}Mi`,
    `podlab load pod/burstable --memory ${use}Mi`,
    "sleep 30",
  ],
  expects: (lab) => assertEquals(lab.get("Pod", "best-effort")?.status?.reason, "Evicted"),
});

labMyth({
  says: "The kubelet evicts the pod with the lowest priority first.",
  nodes: [RESERVED],
  given: fc.record({ request: hundreds(1, 20), use: hundreds(1, 20) }),
  commands: ({ request, use }) => [
    "kubectl create priorityclass high --value=1000",
    pod("important", "", ON_NODE1, "priorityClassName: high"),
    pod("ordinary", `requests: { memory: ${request}Mi }`, ON_NODE1),
    `podlab load pod/important --memory ${TOO_MUCH - use}Mi`,
    `podlab load pod/ordinary --memory ${use}Mi`,
    "sleep 30",
  ],
  expects: (lab) => assertEquals(lab.get("Pod", "ordinary")?.status?.reason, "Evicted"),
});

labMyth({
  says: "An autoscaler adds a replica whenever use is above its target.",
  given: fc.integer({ min: 51, max: 70 }),
  commands: (use) => [
    "kubectl create deployment web --image=nginx",
    "kubectl set resources deployment web --requests=cpu=100m",
    "kubectl autoscale deployment web --cpu=50% --max=5",
    `podlab load deployment/web --cpu ${use}m`,
    "sleep 300",
  ],
  expects: (lab) => assertNotEquals(lab.get("Deployment", "web")?.spec.replicas, 1),
});

labMyth({
  says: "A budget that asks for less than 100% always lets one pod go.",
  given: fc.record({ replicas: fc.integer({ min: 2, max: 4 }), percent: fc.integer({ min: 1, max: 99 }) }),
  commands: ({ replicas, percent }) => [
    `kubectl create deployment web --image=nginx --replicas=${replicas}`,
    `kubectl create poddisruptionbudget web --selector=app=web --min-available=${percent}%`,
  ],
  expects: (lab) => assertNotEquals(lab.get("PodDisruptionBudget", "web")?.status?.disruptionsAllowed, 0),
});

labMyth({
  says: "A quota with room for every replica has room for a rollout.",
  given: fc.record({ replicas: fc.integer({ min: 1, max: 5 }), spare: fc.nat(2) }),
  commands: ({ replicas, spare }) => [
    `kubectl create quota team --hard=pods=${replicas + spare}`,
    `kubectl create deployment web --image=nginx:1.28 --replicas=${replicas}`,
    "kubectl set image deployment/web nginx=nginx:1.29",
    "sleep 5",
  ],
  expects: (lab) => assert(lab.list("Pod").some(({ spec }) => spec.containers[0].image === "nginx:1.29")),
});
