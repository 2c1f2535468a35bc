/** Filters say where a pod may go. Each is a plain yes or no about one node. */
import type { KubeObject, Pod, PodSpec } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { testNode, testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { decide, fits, scene, withSpec } from "../arbitraries/scenes.ts";
import { law } from "../law.ts";
import { nodesThatFit } from "../model/placement.ts";

const ALONE = "Nothing else stands in the pod's way.";
const node = testNode("n");
const fitsNode = (spec: Partial<PodSpec>, on = node, others: KubeObject[] = []): boolean =>
  fits(testPod("probe", {}, spec), [on], others)[0];

law({
  says: "A pod stays Pending only if no node fits, and otherwise gets a node with the best total.",
  when: "It has no nominated node, and its preferences can be read.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: scene(),
  runs: 400,
  reaches: { "no node fits": 0.1, "several fit": 0.15 },
  holds({ probe, nodes, pods }, seen) {
    const decision = decide(probe, nodes, pods);
    const fitting = nodesThatFit(probe, { nodes, pods });
    const open = decision.nodes.filter(({ reasons }) => reasons.length === 0);
    assertEquals(open.map(({ name }) => name), fitting);
    seen("no node fits", fitting.length === 0);
    seen("several fit", fitting.length > 1);
    assertEquals(decision.node === null, fitting.length === 0);
    const chosen = open.find(({ name }) => name === decision.node);
    assert(open.every(({ total }) => chosen && total! <= chosen.total!));
  },
});

const quarters = fc.record({ cpu: fc.nat(3), memory: fc.nat(3) });

law({
  says: "The scheduler fills a node to the brim, and never overcommits it.",
  when: `${ALONE} Only the resources that the pod asks for are checked.`,
  lesson: "02-requests-and-units",
  given: fc.tuple(quarters, fc.array(quarters, { maxLength: 2 })),
  reaches: { "an exact fit": 0.04, "too big": 0.1 },
  holds([wanted, held], seen) {
    const sized = (name: string, { cpu, memory }: typeof wanted): Pod =>
      testPod(name, { cpu: `${500 * cpu}m`, memory: `${memory}Gi` });
    const totals = (["cpu", "memory"] as const).filter((name) => wanted[name] > 0)
      .map((name) => sum([wanted, ...held], (each) => each[name]));
    const fullest = Math.max(0, ...totals);
    seen("an exact fit", fullest === 4);
    seen("too big", fullest > 4);
    const pods = held.map((each, i) => withSpec(sized(`p${i}`, each), { nodeName: "n" }));
    assertEquals(fits(sized("probe", wanted), [node], pods), [fullest <= 4]);
  },
});

law({
  says: "A node must meet the nodeSelector, and every requirement of at least one affinity term.",
  when: `${ALONE} A missing label meets only NotIn and DoesNotExist, and an empty term matches no node.`,
  lesson: "05-required-node-affinity",
  given: fc.record({
    label: fc.constantFrom(undefined, "1", "2", "10"),
    selected: fc.constantFrom(undefined, undefined, "2"),
    terms: fc.array(
      fc.array(fc.constantFrom("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"), { maxLength: 2 }),
      { minLength: 1, maxLength: 2 },
    ),
  }),
  runs: 300,
  reaches: { "the node is wanted": 0.1 },
  holds({ label, selected, terms }, seen) {
    const truth = {
      In: label === "2",
      NotIn: label !== "2",
      Exists: label !== undefined,
      DoesNotExist: label === undefined,
      Gt: label === "10",
      Lt: label === "1",
    };
    const wanted = (!selected || selected === label) &&
      terms.some((term) => term.length > 0 && term.every((operator) => truth[operator]));
    seen("the node is wanted", wanted);
    const nodeSelectorTerms = terms.map((term) => ({
      matchExpressions: term.map((operator) => ({
        key: "size",
        operator,
        values: operator.includes("Exist") ? [] : ["2"],
      })),
    }));
    const affinity = {
      nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
    };
    const nodeSelector = selected ? { size: selected } : undefined;
    assertEquals(fitsNode({ affinity, nodeSelector }, testNode("n", label ? { size: label } : {})), wanted);
  },
});

law({
  says:
    "A cordoned node takes only pods that tolerate the cordon, and a pod that names a node fits no other.",
  when: ALONE,
  lesson: "18-cordon-and-drain",
  given: fc.tuple(fc.boolean(), fc.boolean(), fc.constantFrom(undefined, "n", "other")),
  runs: 50,
  holds([unschedulable, tolerant, nodeName]) {
    const tolerations = [{ key: tolerant ? "node.kubernetes.io/unschedulable" : "spot", operator: "Exists" }];
    const fit = fitsNode({ tolerations, nodeName }, testNode("n", {}, { unschedulable }));
    assertEquals(fit, (!unschedulable || tolerant) && nodeName !== "other");
  },
});

const use = fc.record({
  port: fc.constantFrom(80, 81),
  disk: fc.constantFrom("x", "y"),
  readOnly: fc.boolean(),
});

law({
  says: "Two pods on a node never share a host port, and share a disk only if both just read it.",
  when: `${ALONE} The ports have one protocol and address, and the disks are GCE persistent disks.`,
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.tuple(use, use),
  reaches: { "they share a disk": 0.01 },
  holds([a, b], seen) {
    const using = ({ port, disk, readOnly }: typeof a): Partial<PodSpec> => ({
      containers: [{ name: "app", image: "app", ports: [{ containerPort: port, hostPort: port }] }],
      volumes: [{ name: "data", gcePersistentDisk: { pdName: disk, readOnly } }],
    });
    const fit = fitsNode(using(a), node, [testPod("first", {}, { ...using(b), nodeName: "n" })]);
    seen("they share a disk", fit && a.disk === b.disk);
    assertEquals(fit, a.port !== b.port && (a.disk !== b.disk || (a.readOnly && b.readOnly)));
  },
});

const zone = fc.constantFrom("a", "b");

law({
  says: "A pod goes only where its bound volume is.",
  when: `${ALONE} The volume names its zone by a label or by node affinity.`,
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.tuple(zone, zone, fc.boolean()),
  runs: 40,
  holds([nodeZone, volumeZone, byLabel]) {
    const nodeSelectorTerms = [{ matchExpressions: [{ key: ZONE, operator: "In", values: [volumeZone] }] }];
    const volume = {
      apiVersion: "v1",
      kind: "PersistentVolume",
      metadata: { name: "disk", labels: byLabel ? { [ZONE]: volumeZone } : undefined },
      spec: byLabel ? {} : { nodeAffinity: { required: { nodeSelectorTerms } } },
    };
    const claim = {
      apiVersion: "v1",
      kind: "PersistentVolumeClaim",
      metadata: {
        name: "data",
        namespace: "default",
        annotations: { "pv.kubernetes.io/bind-completed": "yes" },
      },
      spec: { volumeName: "disk" },
    };
    const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data" } }];
    assertEquals(
      fitsNode({ volumes }, testNode("n", { [ZONE]: nodeZone }), [volume, claim]),
      nodeZone === volumeZone,
    );
  },
});
