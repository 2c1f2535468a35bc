import { shellWord } from "../../advice/remedies/change.ts";
import type { Advice } from "../../advice/remedies/remedies.ts";
import { assert, assertEquals, assertStringIncludes, fc } from "../../dev_deps.ts";
import { fileOf, manifest, quota, workload } from "../../manifest/test_manifests.ts";
import { type TestShell, testShell } from "../testing.ts";

const creating = (object: unknown) => `echo ${shellWord(JSON.stringify(object))} | kubectl create -f -`;
const labels = { app: "web" };
const topologyKey = "kubernetes.io/hostname";
const term = { topologyKey, labelSelector: { matchLabels: labels } };

interface Obstacle {
  setup?: string;
  spec?: object;
  container?: object;
}

const OBSTACLES: Record<string, Obstacle> = {
  cpu: { container: { resources: { requests: { cpu: "3" } } } },
  memory: { container: { resources: { requests: { memory: "3Gi" } } } },
  taint: { setup: "kubectl taint nodes --all team=a:NoSchedule" },
  cordon: { setup: "kubectl cordon node-1; kubectl cordon node-2" },
  selector: { spec: { nodeSelector: { disk: "ssd" } } },
  apart: {
    spec: { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } },
  },
  spread: {
    spec: {
      topologySpreadConstraints: [{ ...term, maxSkew: 1, minDomains: 3, whenUnsatisfiable: "DoNotSchedule" }],
    },
  },
  port: { container: { ports: [{ containerPort: 80, hostPort: 80 }] } },
  quota: { setup: creating(quota({ "requests.cpu": "250m" })) },
  range: {
    setup: creating(
      manifest("LimitRange", "team", { limits: [{ type: "Container", max: { memory: "1Gi" } }] }),
    ),
    container: { resources: { limits: { memory: "1100Mi" } } },
  },
  class: { spec: { runtimeClassName: "sandbox" } },
};

function objectWith(kind: string, obstacles: Obstacle[], replicas: number): object {
  const container = Object.assign({ name: "web", image: "web" }, ...obstacles.map((each) => each.container));
  const spec = Object.assign({ containers: [container] }, ...obstacles.map((each) => each.spec));
  if (kind === "Pod") return manifest(kind, "web", spec, { labels });
  return workload(kind, "web", spec, { replicas }, { labels });
}

function stuck(kind: string, names: string[], replicas = 3): TestShell {
  const shell = testShell({ nodes: "2x2cpu/4Gi" });
  const obstacles = names.map((name) => OBSTACLES[name]);
  for (const { setup = "" } of obstacles) assertEquals(shell.run(setup).err, "");
  shell.run(creating(objectWith(kind, obstacles, replicas)));
  return shell;
}

function adviceIn(shell: TestShell, kind: string): Advice | undefined {
  const { out, code } = shell.run(`podlab why ${kind}/web -o json`);
  return code === 0 ? JSON.parse(out).advice : undefined;
}

const summaries = (advice?: Advice) =>
  advice?.remedies.map(({ steps }) => steps.map(({ summary }) => summary).join(" + "));

Deno.test("every remedy shown does what it says when its commands are run", () => {
  const kinds = fc.constantFrom("Deployment", "ReplicaSet", "Pod");
  const names = fc.subarray(Object.keys(OBSTACLES), { minLength: 1, maxLength: 2 });
  let applied = 0;
  const property = fc.property(kinds, names, fc.integer({ min: 1, max: 4 }), (kind, names, replicas) => {
    const advice = adviceIn(stuck(kind, names, replicas), kind);
    for (const { steps, fixes } of advice?.remedies ?? []) {
      const shell = stuck(kind, names, replicas);
      for (const { command, objects = [] } of steps) {
        const { code, err } = shell.run(command ?? objects.map(creating).join(" && "));
        assertEquals(code, 0, `${command}: ${err}`);
      }
      shell.run("sleep 1200");
      const running = shell.run("kubectl get pods").out.match(/ Running /g)?.length ?? 0;
      const wanted = kind === "Pod" ? 1 : replicas;
      assert(running >= wanted - advice!.missing + fixes, JSON.stringify(steps));
      applied++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
  assert(applied > 50, `only ${applied} remedies were applied`);
});

Deno.test("each obstacle has a remedy for all the replicas", () => {
  const first = (name: string) => summaries(adviceIn(stuck("Deployment", [name]), "Deployment"))?.[0];
  assertEquals(Object.keys(OBSTACLES).map(first), [
    "Lower the cpu request to 1",
    "Lower the memory request to 1Gi",
    "Tolerate team=a:NoSchedule",
    "Uncordon node-1",
    "Label node-1 with disk=ssd",
    // A relaxed rule would not do: the old replicas still repel the new, so the rollout hangs.
    "Add 1 node like node-1",
    "Make the spread over kubernetes.io/hostname ScheduleAnyway",
    "Give up host port 80",
    "Set requests.cpu=100m + Raise quota team to requests.cpu=300m",
    "Lower the memory request and limit to 1Gi",
    "Create the RuntimeClass sandbox",
  ]);
});

Deno.test("the control plane is never the first suggestion", () => {
  const shell = testShell();
  shell.run(creating(objectWith("Deployment", [OBSTACLES.port], 4)));
  assertEquals(summaries(adviceIn(shell, "Deployment")), [
    "Give up host port 80",
    "Add 1 node like kube-node1",
    "Tolerate node-role.kubernetes.io/control-plane:NoSchedule",
  ]);
});

Deno.test("check has a remedy for a pod that was refused", () => {
  const files = { "app.yaml": fileOf([quota({ pods: "0" }), objectWith("Pod", [], 1)]) };
  assertStringIncludes(testShell({ files }).run("podlab check app.yaml").out, "Raise quota team to pods=1.");
});

Deno.test("it says so when a workload is too large to try remedies on", () => {
  const { out } = stuck("Deployment", ["class"], 100_000).run("podlab why deployment/web");
  assertStringIncludes(out, "Not every remedy for deployment/web was tried");
});

Deno.test("a quoted word reaches the command unchanged", () => {
  for (const text of ["it's", "$(echo no)", "`echo no`", "a b; echo no", '"*"', "~", "{a,b}", ""]) {
    assertEquals(testShell({ nodes: "none" }).run(`printf %s ${shellWord(text)}`).text, text);
  }
});
