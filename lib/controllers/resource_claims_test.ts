import gpus from "../../examples/gpus.yaml" with { type: "text" };
import { assert, assertEquals, assertStringIncludes, assertThrows } from "../dev_deps.ts";
import { PodlabError } from "../base/errors.ts";
import { parseManifests } from "../manifest/documents.ts";
import { schedule } from "../public/scheduler.ts";
import { type Outcome, testShell } from "../shell/testing.ts";

const NODES = "2x4cpu/16Gi";
const [CLASS, SLICE, TEMPLATE, WORKLOAD] = gpus.split("---\n");
const joined = (...documents: string[]): string => documents.join("---\n");

function check(text: string, flags = `--nodes ${NODES}`): Outcome {
  const outcome = testShell({ nodes: "none", files: { "in.yaml": text } }).run(
    `podlab check in.yaml ${flags}`,
  );
  return { ...outcome, text: outcome.text.replace(/\s+/g, " ") };
}

const resource = (kind: string, name: string, spec: object): string =>
  `${JSON.stringify({ apiVersion: "resource.k8s.io/v1", kind, metadata: { name }, spec })}\n`;

function podUsing(name: string, source: object): string {
  const spec = { resourceClaims: [{ name: "gpu", ...source }], containers: [{ name: "main", image: "app" }] };
  return `${JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name }, spec })}\n`;
}

const anyDevices = (count: number): string =>
  joined(
    resource("DeviceClass", "any", {}),
    resource("ResourceSlice", "all", {
      driver: "d.example.com",
      nodeName: "node-1",
      pool: { name: "p", resourceSliceCount: 1 },
      devices: Array.from({ length: count }, (_, i) => ({ name: `d${i}` })),
    }),
  );

const wanting = (...counts: number[]): object => ({
  devices: {
    requests: counts.map((count, i) => ({ name: `r${i}`, exactly: { deviceClassName: "any", count } })),
  },
});

Deno.test("pods that share a claim join its device, and one with its own claim waits until they go", () => {
  const shared = { resourceClaimName: "shared" };
  const text = joined(
    anyDevices(1),
    resource("ResourceClaim", "shared", wanting(1)),
    resource("ResourceClaimTemplate", "own", { spec: wanting(1) }),
    podUsing("a", shared),
    podUsing("b", shared),
    podUsing("c", { resourceClaimTemplateName: "own" }),
  );
  const shell = testShell({ nodes: NODES, files: { "in.yaml": text } });
  shell.run("kubectl apply -f in.yaml");
  shell.check(`
    $ kubectl get pods -o jsonpath='{.items[*].spec.nodeName}'
    node-1 node-1
    $ kubectl get pod c -o jsonpath='{.status.conditions[0].message}'
    0/2 nodes are available: 2 cannot allocate all claims. still not schedulable, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.
    $ kubectl delete pod a b > /dev/null; kubectl get pod c -o jsonpath='{.status.phase}'
    Running
  `);
  assertStringIncludes(check(text).text, "Share the devices of ResourceClaim shared");
});

Deno.test("the search for devices ends, with an answer where it can", () => {
  const reasonFor = (devices: number, ...counts: number[]): string => {
    const text = joined(anyDevices(devices), resource("ResourceClaim", "c", wanting(...counts)));
    const node = {
      apiVersion: "v1",
      kind: "Node",
      metadata: { name: "node-1" },
      status: { capacity: { pods: "9" } },
    };
    const [pod] = parseManifests(podUsing("p", { resourceClaimName: "c" }));
    return schedule(pod as never, [node, ...parseManifests(text)]).nodes[0].reasons.join();
  };
  assertEquals(reasonFor(32, 16, 16), "");
  assertEquals(reasonFor(31, 32), "cannot allocate all claims");
  assertEquals(reasonFor(8, ...Array(9).fill(1)), "cannot allocate all claims");
  assertEquals(reasonFor(31, 16, 16), "timed out trying to allocate devices");
  assertStringIncludes(reasonFor(40, 33), "number of requested devices 33 exceeds the claim limit of 32");
});

Deno.test("schedule() says so when it would need CEL", () => {
  const node = {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: "node-1" },
    status: { capacity: { pods: "9" } },
  };
  const claim = resource("ResourceClaim", "c", {
    devices: { requests: [{ name: "r", exactly: { deviceClassName: "gpu.example.com" } }] },
  });
  const [pod, ...objects] = parseManifests(
    joined(podUsing("p", { resourceClaimName: "c" }), CLASS, SLICE, claim),
  );
  assertThrows(() => schedule(pod as never, [node, ...objects]), PodlabError, "does not load CEL");
});

Deno.test("check assumes a driver that the input does not show, and names what it cannot evaluate", () => {
  const opaque = gpus.replace(/device\.capacity.*/, `url("a").getHost() == "a"`);
  for (
    const [text, named] of [
      [joined(TEMPLATE, WORKLOAD), "deviceclass/gpu.example.com: installed by a driver"],
      [joined(CLASS, TEMPLATE, WORKLOAD), "deviceclass/gpu.example.com: installed by a driver"],
      [joined(SLICE, TEMPLATE, WORKLOAD), "deviceclass/gpu.example.com: installed by a driver"],
      [opaque, "resourceclaimtemplate/large-gpu: a selector is taken to accept every device"],
    ]
  ) {
    const { text: report, code } = check(text);
    assertEquals(code, 0, report);
    assertStringIncludes(report, named);
  }
});

Deno.test("check gives the rule, the line and a remedy for each way of getting no device", () => {
  const one = gpus.replace("replicas: 2", "replicas: 1");
  const quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: { name: q }\n" +
    "spec: { hard: { gpu.example.com.deviceclass.resource.k8s.io/devices: 0 } }\n";
  const both = one.replace('"40Gi"', '"1Gi"').replace("exactly:", "exactly:\n            count: 2");
  for (
    const [text, ...parts] of [
      [
        gpus,
        "held by claim train-",
        "in.yaml:25: resourceclaimtemplate/large-gpu",
        "Install 1 more device like gpu-1",
      ],
      [one.replace("40Gi", "90Gi"), "its selectors accept 0 of the 2 here", "that has no selectors"],
      [one.replace(".memory.", ".ram."), "CEL runtime error: no such key: ram", "that has no selectors"],
      [
        one.replace("ClassName: gpu.", "ClassName: tpu."),
        "class tpu.example.com does not exist",
        "asks for class gpu.",
      ],
      [both.replace("count: 2", "count: 3"), "the node has only 2", "asks for 2 devices"],
      [
        both.replace("requests:", "constraints: [{ matchAttribute: a.io/bus }]\n      requests:"),
        "the same a.io/bus",
        "has no constraints",
      ],
      [
        one.replace("TemplateName: large", "TemplateName: big"),
        "has no ResourceClaimTemplate big-gpu",
        "Use ResourceClaimTemplate large-gpu",
      ],
      [joined(one, quota), "resourcequota/q: spec.hard", "devices to 1 in ResourceQuota q"],
      [
        one.replace("resourceClaims:", "nodeName: node-1\n      resourceClaims:"),
        "is not allowed to use",
        "in place of nodeName",
      ],
    ]
  ) {
    const { text: report, code } = check(text);
    assertEquals(code, 1, report);
    for (const part of parts) assertStringIncludes(report, part);
  }
});

Deno.test("a dump's claims keep their devices, and those that it lacks are named", () => {
  const shell = testShell({ nodes: NODES, files: { "in.yaml": gpus.replace("replicas: 2", "replicas: 1") } });
  shell.run("kubectl apply -f in.yaml");
  const dump = (more: string): string => shell.run(`kubectl get nodes,deploy,rs,pods${more} -o yaml`).out;
  const whole = dump(",deviceclasses,resourceslices,resourceclaims,resourceclaimtemplates");
  assertEquals(check(whole, "").code, 0);
  const rival = check(joined(whole, podUsing("rival", { resourceClaimTemplateName: "large-gpu" })), "");
  assertStringIncludes(rival.text, "0 of 1 are free here");
  const bare = check(dump(""), "--drain node-1");
  assert(bare.code === 0, bare.text);
  assertStringIncludes(bare.text, "taken to ask for no device");
});
