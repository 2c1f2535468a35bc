import { shellWord } from "../../advice/remedies/change.ts";
import type { Advice } from "../../advice/remedies/remedies.ts";
import { assert, assertEquals, assertStringIncludes, fc } from "../../dev_deps.ts";
import {
  deployment,
  fileOf,
  manifest,
  pod,
  podSpec,
  quota,
  workload,
} from "../../manifest/test_manifests.ts";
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
  priority: { spec: { priorityClassName: "high" } },
  claim: { spec: { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] } },
  secret: { container: { env: [{ name: "A", valueFrom: { secretKeyRef: { name: "db", key: "user" } } }] } },
  key: {
    setup: "kubectl create configmap app --from-literal=a=1",
    container: { env: [{ name: "A", valueFrom: { configMapKeyRef: { name: "app", key: "b" } } }] },
  },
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
  // By now a controller that is refused waits 1000 s between tries.
  shell.run("sleep 1400");
  return shell;
}

function adviceIn(shell: TestShell, kind: string): Advice | undefined {
  const { out, code } = shell.run(`podlab why ${kind}/web -o json`);
  return code === 0 ? JSON.parse(out).advice : undefined;
}

const NUDGE = "Annotate deployment/web to end its controller's back-off, which can last 1000 s";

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
      shell.run("sleep 200");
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
    `Set requests.cpu=100m + Raise quota team to requests.cpu=300m + ${NUDGE}`,
    "Lower the memory request and limit to 1Gi",
    `Create the RuntimeClass sandbox + ${NUDGE}`,
    `Create the PriorityClass high + ${NUDGE}`,
    "Create a StorageClass on-demand (with your cluster's provisioner for stand-in.podlab) + " +
    "Create the claim data of class on-demand",
    "Create the Secret db with the key user",
    "Add the key b to ConfigMap app",
  ]);
});

Deno.test("a remedy says which way each amount moves", () => {
  const limits = [{ type: "Container", max: { cpu: "1" }, default: { cpu: "500m" } }];
  const shell = testShell();
  shell.run(creating(manifest("LimitRange", "team", { limits })));
  shell.run(
    creating(objectWith("Deployment", [{ container: { resources: { requests: { cpu: "1500m" } } } }], 1)),
  );
  assertEquals(
    summaries(adviceIn(shell, "Deployment"))?.[0],
    "Lower the cpu request and raise the limit to 1",
  );
});

Deno.test("when only a back-off is left, the remedy is to end it", () => {
  const shell = stuck("Deployment", ["priority"]);
  shell.run("kubectl create priorityclass high --value=1");
  assertEquals(summaries(adviceIn(shell, "Deployment")), [NUDGE]);
});

/** What `podlab why` says once app.yaml is applied, with each object on an odd line, and no line wrapped. */
function why(subject: string, objects: unknown[], setup = ""): string {
  const shell = testShell({ nodes: "2x2cpu/4Gi", files: { "app.yaml": fileOf(objects) } });
  return shell.run(`${setup}\nkubectl apply -f app.yaml\npodlab why ${subject}`).out.replace(/\s+/g, " ");
}

Deno.test("a rule names the file and line of what imposes it, and of the field that it bears on", () => {
  const web = (spec: object, container = {}) => objectWith("Deployment", [{ spec, container }], 1);
  const range = manifest("LimitRange", "team", { limits: [{ type: "Container", max: { memory: "1Gi" } }] });
  const map = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "app" }, data: { a: "1" } };
  const template = "deployment/web: spec.template.spec";
  const cases: [unknown[], string][] = [
    [[quota({ pods: "0" }), web({})], "with none of 0 left. app.yaml:1: resourcequota/team: spec.hard[pods]"],
    [
      [range, web({}, OBSTACLES.range.container)],
      `app.yaml:1: limitrange/team: spec.limits[0].max[memory] app.yaml:3: ${template}.containers[0].resources`,
    ],
    [[web(OBSTACLES.priority.spec!)], `none named high. app.yaml:1: ${template}.priorityClassName`],
    [[web(OBSTACLES.class.spec!)], `none named sandbox. app.yaml:1: ${template}.runtimeClassName`],
    [[web(OBSTACLES.claim.spec!)], `app.yaml:1: ${template}.volumes[0].persistentVolumeClaim.claimName`],
    [
      [map, web({}, OBSTACLES.key.container)],
      `app.yaml:1: configmap/app: data app.yaml:3: ${template}.containers[0].env[0]`,
    ],
  ];
  for (const [objects, words] of cases) {
    assertStringIncludes(why("deployment/web", objects), words);
    const { out } = testShell({ files: { "app.yaml": fileOf(objects) } }).run("podlab check app.yaml");
    assertStringIncludes(out.replace(/\s+/g, " "), words);
  }
});

Deno.test("a DaemonSet's pods on nodes that its RuntimeClass does not select are explained", () => {
  const sandbox = {
    ...manifest("RuntimeClass", "sandbox", undefined),
    handler: "runsc",
    scheduling: { nodeSelector: { sandbox: "yes" } },
  };
  const set = workload("DaemonSet", "web", podSpec("10m", { runtimeClassName: "sandbox" }));
  const said = why("daemonset/web", [sandbox, set], "kubectl label node node-1 sandbox=yes");
  assertStringIncludes(said, "A DaemonSet goes by its template alone");
  assertStringIncludes(said, "app.yaml:1: runtimeclass/sandbox: scheduling.nodeSelector[sandbox]");
  assertStringIncludes(said, "- Add sandbox=yes to the nodeSelector");
});

Deno.test("empty pod-level resources are named as the cause of BestEffort", () => {
  const said = why("pod/web", [pod("web", "100m", { resources: {} })]);
  assertStringIncludes(said, "its QoS class is BestEffort");
  assertStringIncludes(said, "app.yaml:1: pod/web: spec.resources remedy: Remove spec.resources.");
  assertStringIncludes(said, "a new pod was then Burstable");
  assert(!why("pod/web", [pod("web", "100m")]).includes("rule:"));
});

Deno.test("replicas beside an autoscaler are explained from either side", () => {
  const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  const hpa = manifest("HorizontalPodAutoscaler", "web", { scaleTargetRef, maxReplicas: 5 });
  for (const subject of ["hpa/web", "deployment/web"]) {
    const said = why(subject, [hpa, deployment("web", 2, "100m")]);
    assertStringIncludes(said, "spec.scaleTargetRef app.yaml:3: deployment/web: spec.replicas");
    assertStringIncludes(said, "an apply then left a count of 5 as it was");
  }
  assert(!why("hpa/web", [hpa, workload("Deployment", "web", podSpec("100m"))]).includes("rule:"));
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
