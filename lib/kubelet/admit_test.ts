import { CRITICAL_PRIORITY } from "../api/pods.ts";
import type { Pod } from "../api/types.ts";
import { assertEquals } from "../dev_deps.ts";
import { admit } from "./admit.ts";
import { guaranteed, node, pod } from "./test_objects.ts";

const asking = (name: string, cpu: string, priority = 0) => pod(name, { requests: { cpu } }, { priority });

Deno.test("memory pressure keeps out BestEffort pods, and disk pressure all but the critical", () => {
  const tolerant = pod("p", {}, { tolerations: [{ operator: "Exists" }] });
  const pods = [pod("p"), tolerant, asking("p", "1"), asking("p", "1", CRITICAL_PRIORITY)];
  const admitted = (pressure: string) =>
    pods.map((each) =>
      !admit(each, node(), { used: new Map(), admitted: () => [], pressures: [pressure] }).rejection
    );
  assertEquals(admitted("MemoryPressure"), [false, true, true, true]);
  assertEquals(admitted("DiskPressure"), [false, false, false, true]);
});

Deno.test("a critical pod takes the room of the closest fit in the lowest class that will do", () => {
  const running = [
    pod("idle"),
    asking("small", "300m"),
    asking("large", "700m"),
    pod("sure", guaranteed("1", "1Mi")),
  ];
  const outcome = (arrival: Pod) => {
    const occupancy = { used: new Map([["cpu", 2000]]), admitted: () => running, pressures: [] };
    const { rejection, preempted } = admit(arrival, node(), occupancy);
    return rejection?.reason ?? preempted?.map(({ metadata }) => metadata.name);
  };
  assertEquals(outcome(asking("p", "200m")), "OutOfcpu");
  assertEquals(
    ["200m", "500m", "1200m", "3"].map((cpu) => outcome(asking("p", cpu, CRITICAL_PRIORITY))),
    [["small"], ["large"], ["small", "sure"], "UnexpectedAdmissionError"],
  );
});

Deno.test("a pod is refused for another system, a selector, a taken port or a NoExecute taint", () => {
  const listening = pod("p", {}, {
    containers: [{ name: "app", ports: [{ containerPort: 80, hostPort: 80 }] }],
  });
  const reason = (each: Pod, host = node()) =>
    admit(each, host, { used: new Map(), admitted: () => [listening], pressures: [] }).rejection?.reason;
  const labelled = { ...pod("p"), metadata: { name: "p", labels: { "kubernetes.io/os": "windows" } } };
  const tainted = (effect: string) => ({ ...node(), spec: { taints: [{ key: "gpu", effect }] } });
  assertEquals(reason(labelled), "PodOSSelectorNodeLabelDoesNotMatch");
  assertEquals(reason(pod("p", {}, { os: { name: "windows" } })), "PodOSNotSupported");
  assertEquals(reason(pod("p", {}, { nodeSelector: { disk: "ssd" } })), "NodeAffinity");
  assertEquals(reason(listening), "NodePorts");
  assertEquals(reason(pod("p"), tainted("NoExecute")), "TaintToleration");
  assertEquals(reason(pod("p"), tainted("NoSchedule")), undefined);
  assertEquals(reason(pod("p", { requests: { "example.com/licence": "1" } })), undefined);
});
