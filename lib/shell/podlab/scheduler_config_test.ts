import { assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { readSchedulerConfig } from "../../scheduler/config/read.ts";
import { testShell } from "../testing.ts";

const CONFIG = `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- schedulerName: pack
  plugins: {score: {disabled: [{name: "*"}], enabled: [{name: NodeResourcesFit}]}}
  pluginConfig:
  - name: NodeResourcesFit
    args: {scoringStrategy: {type: MostAllocated}, ignoredResourceGroups: [a.io]}
- schedulerName: lax
  plugins:
    multiPoint: {disabled: [{name: DefaultPreemption}, {name: SchedulingGates}]}
- schedulerName: broken
  plugins: {preScore: {disabled: [{name: TaintToleration}]}}
${
  [1, 2, 9].map((n) =>
    `- schedulerName: only-${n}
  pluginConfig:
  - name: NodeAffinity
    args:
      addedAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node-${n}]}]}]
`
  ).join("")
}`;

function pod(name: string, schedulerName: string, limits: object = { cpu: 1 }, spec = {}): string {
  const containers = [{ name: "app", image: "app", resources: { limits } }];
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name },
    spec: { schedulerName, containers, ...spec },
  });
}

function shellWith(...pods: string[]) {
  const shell = testShell({ nodes: "2x4cpu/16Gi", config: { scheduler: readSchedulerConfig(CONFIG) } });
  for (const each of pods) shell.run(`echo '${each}' | kubectl create -f -`);
  const get = (name: string) => shell.session.world.store.get("Pod", "default", name)!;
  return { ...shell, get, messageOf: (name: string) => get(name).status!.conditions![0].message };
}

Deno.test("each pod gets the profile that it names, and what one profile has worked out serves no other", () => {
  const { get, messageOf, run } = shellWith(...[1, 2, 9].map((n) => pod(`p${n}`, `only-${n}`)));
  assertEquals(["p1", "p2", "p9"].map((name) => get(name).spec.nodeName), ["node-1", "node-2", undefined]);
  assertStringIncludes(messageOf("p9")!, "2 node(s) didn't match scheduler-enforced node affinity.");
  assertMatch(run("kubectl describe pod p2").out, /Scheduled +0s +only-2 +Successfully/);
});

Deno.test("a pod whose scheduler has no profile waits, and why names those that there are", () => {
  const { get, run } = shellWith(pod("p", "default-scheduler"));
  assertEquals([get("p").spec.nodeName, get("p").status!.conditions], [undefined, undefined]);
  assertMatch(run("podlab why pod/p").out, /only\s+pack,\s+lax/);
});

Deno.test("why explains a packing profile's score by the room that is used", () => {
  const { get, run } = shellWith(pod("a", "only-2"), pod("b", "pack"));
  assertEquals(get("b").spec.nodeName, "node-2");
  assertMatch(run("podlab why pod/b").out, /less\s+room\s+left/);
});

Deno.test("a kubelet counts a resource that the scheduler ignores", () => {
  const { get, run } = shellWith();
  const patch = `'{"status":{"capacity":{"a.io/b":"1"},"allocatable":{"a.io/b":"1"}}}'`;
  for (const node of ["node-1", "node-2"]) run(`kubectl patch node ${node} --subresource=status -p ${patch}`);
  run(`echo '${pod("p", "pack", { "a.io/b": 2 })}' | kubectl create -f -`);
  assertEquals([get("p").status!.phase, get("p").status!.reason], ["Failed", "OutOfa.io/b"]);
});

Deno.test("without DefaultPreemption nothing is preempted, and without SchedulingGates the binding fails", () => {
  const { messageOf } = shellWith(
    ...["a", "b"].map((name) => pod(name, "lax", { cpu: 3 })),
    pod("vip", "lax", { cpu: 3 }, { priorityClassName: "system-cluster-critical" }),
    pod("gated", "lax", {}, { schedulingGates: [{ name: "a" }] }),
  );
  assertEquals(messageOf("vip"), "0/2 nodes are available: 2 Insufficient cpu. no new claims to deallocate");
  assertMatch(
    messageOf("gated")!,
    /^running Bind plugin "DefaultBinder": .* has non-empty .spec.schedulingGates$/,
  );
});

Deno.test("a score that lacks its preScore fails the pod, and why gives the error", () => {
  assertMatch(
    shellWith(pod("p", "broken")).run("podlab why pod/p").out,
    /fails with an error: running Score/,
  );
});

Deno.test("check names what is not simulated, a bad line, and a configuration among the manifests", () => {
  const files = {
    "s.yaml": `${CONFIG}percentageOfNodesToScore: 40\nextenders: [{urlPrefix: x}]\n`,
    "bad.yaml": CONFIG.replace("MostAllocated", "Most"),
    "p.yaml": pod("p", "pack"),
  };
  const { run } = testShell({ nodes: "none", files });
  const check = (words: string) => run(`podlab check --nodes 1x4cpu/16Gi -o json ${words}`);
  const { verdict, notSimulated } = JSON.parse(check("p.yaml --scheduler-config s.yaml").out);
  assertEquals(verdict, "ok");
  assertEquals(notSimulated.map(({ message }: { message: string }) => message.split(":")[0]), [
    "percentageOfNodesToScore",
    "extenders[0]",
  ]);
  const bad = check("p.yaml --scheduler-config bad.yaml");
  assertEquals(bad.code, 2);
  assertMatch(bad.err, /^error: bad.yaml:8: .* Unsupported value: "Most"/);
  assertStringIncludes(check("p.yaml s.yaml").out, "pass its file with --scheduler-config");
});
