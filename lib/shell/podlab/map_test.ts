import type { ClusterMap } from "../../advice/cluster_map.ts";
import { inZones, shapedNodes } from "../../cluster/node_sets.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { workload } from "../../manifest/test_manifests.ts";
import { runScript } from "../session.ts";
import { type TestShell, testShell } from "../testing.ts";

function deploy(shell: TestShell, name: string, replicas: number, resources = {}, spec = {}, metadata = {}) {
  const containers = [{ name: "app", image: "nginx", resources }];
  const deployment = workload("Deployment", name, { containers, ...spec }, { replicas }, metadata);
  assertEquals(shell.run(`kubectl apply -f - <<'EOF'\n${JSON.stringify(deployment)}\nEOF`).err, "");
}

const cpu = (amount: string) => ({ requests: { cpu: amount } });
const dataOf = (shell: TestShell, flags = ""): ClusterMap =>
  JSON.parse(shell.run(`podlab map -o json ${flags}`).out);
const podsOf = ({ zones }: ClusterMap) => zones.flatMap(({ nodes }) => nodes).flatMap(({ pods }) => pods);
const widest = (text: string) => Math.max(...text.split("\n").map(({ length }) => length));

function troubled() {
  const shell = testShell({ nodes: inZones(shapedNodes("2x2cpu/4Gi"), 2) });
  const on = (node: string) => ({ nodeSelector: { "kubernetes.io/hostname": node } });
  deploy(shell, "web", 2, cpu("500m"), on("node-1"));
  deploy(shell, "batch", 1, {}, on("node-1"));
  deploy(shell, "db", 1, { limits: { cpu: "1", memory: "1Gi" } }, on("node-2"));
  shell.run("podlab load deploy/web --cpu 1500m; podlab fail node/node-2; sleep 60");
  deploy(shell, "big", 2, cpu("3"));
  shell.run("kubectl cordon node-2; kubectl taint node node-1 disk=slow:PreferNoSchedule");
  return shell;
}

Deno.test("map draws zones, states, bars, QoS classes and the Pending queue", () => {
  troubled().check(`
    $ podlab map
    4 pods on 2 nodes, 2 Pending

    ── zone-a ──────────────────────────────────────────────────────────────────────
    node-1  taint disk=slow:PreferNoSchedule
      cpu    ██████████·········· 1 of 2                     used ▒▒▒▒▒▒▒··· 75%
      memory ···················· 0 of 4Gi                   used ·········· 0%
      {batch} (web ×2)

    ── zone-b ──────────────────────────────────────────────────────────────────────
    node-2  NotReady  cordoned
      cpu    ██████████·········· 1 of 2                     used ·········· ?
      memory █████··············· 1Gi of 4Gi                 used ·········· ?
      [! db]

    Pending
      (big ×2)
        Insufficient cpu (1 node), untolerated taint (1 node)

    █ requested  ▒ used  [Guaranteed]  (Burstable)  {BestEffort}  ! NotReady
  `);
});

Deno.test("map passes colour beside its text, and none down a pipe", () => {
  const { session } = troubled();
  const coloured = (script: string) => {
    const found: string[] = [];
    runScript(session, script, {
      out: (text, colour) => void (colour === "red" && found.push(text)),
      err() {},
    });
    return found;
  };
  assertEquals(coloured("podlab map"), ["NotReady", "cordoned"]);
  assertEquals(coloured("podlab map | grep node-2"), []);
});

Deno.test("the picture names every pod, is the same each time, and narrows on request", () => {
  const shell = troubled();
  const { out } = shell.run("podlab map -o svg");
  const keys = shell.session.world.store.list("Pod").map(({ metadata }) => `default/${metadata.name}`);
  assertEquals([...out.matchAll(/data-pod="(.*?)"><title>/g)].map(([, key]) => key).sort(), keys.sort());
  assertEquals(troubled().run("podlab map -o svg").out, out);
  assertEquals(Number(/width="(\d+)"/.exec(shell.run("podlab map -o svg --columns 1").out)![1]) < 320, true);
});

Deno.test("users' text is escaped and clipped", () => {
  const shell = testShell({ nodes: "1x2cpu/4Gi" });
  deploy(shell, "long".repeat(12), 1);
  deploy(shell, "odd", 1, {}, { schedulerName: `<b>\x01${"x".repeat(200)}` });
  const { out } = shell.run("podlab map -o svg");
  assertStringIncludes(out, "&lt;b&gt;\\u0001");
  assertStringIncludes(out, ">longlongl…longlong<");
  assertEquals(widest(shell.run("podlab map").out) <= 80, true);
});

Deno.test("system pods are background, and so is all outside -n", () => {
  const shell = testShell();
  deploy(shell, "web", 1);
  const front = (flags: string) =>
    new Set(podsOf(dataOf(shell, flags)).filter(({ series }) => series !== null).map((pod) => pod.namespace));
  assertEquals([front(""), front("-n kube-system")], [new Set(["default"]), new Set(["kube-system"])]);
});

Deno.test("labels tell namesakes apart, and the revisions of a rollout", () => {
  const shell = testShell({ nodes: "1x2cpu/4Gi" });
  shell.run("kubectl create namespace shop");
  deploy(shell, "web", 1);
  deploy(shell, "web", 1, {}, {}, { namespace: "shop" });
  deploy(shell, "web", 1, cpu("9"));
  const map = dataOf(shell);
  const labels = [...podsOf(map), ...map.pending[0].pods].map(({ label }) => label);
  assertEquals(labels, ["default/web r1", "shop/web", "default/web r2"]);
});

Deno.test("a large cluster is summed up by zone, with the troubled nodes first", () => {
  const shell = testShell({ nodes: inZones(shapedNodes("60x1cpu/4Gi"), 3) });
  deploy(shell, "web", 80, cpu("1"));
  shell.run("kubectl cordon node-58");
  const { isSummary, zones: [zone], pending: [queue] } = dataOf(shell);
  assertEquals([isSummary, zone.nodeCount, zone.cpu.requested, zone.cordonedCount], [true, 20, 20_000, 1]);
  assertEquals([zone.nodes.length, zone.nodes[0].name, queue.count], [3, "node-58", 20]);
  assertStringIncludes(shell.run("podlab map").out, "20 nodes, 20 pods  1 cordoned");
});

Deno.test("zones past the eighth share a group, and a cluster may have no nodes", () => {
  const { zones } = dataOf(testShell({ nodes: inZones(shapedNodes("26x1cpu/4Gi"), 26) }));
  assertEquals([zones.length, zones[8].name, zones[8].nodeCount], [9, "18 more zones", 18]);
  const { out } = testShell({ nodes: "none" }).run("podlab map -o svg");
  assertEquals([out.includes("0 pods on 0 nodes"), /NaN|Infinity/.test(out)], [true, false]);
});

Deno.test("map refuses what it cannot draw", () => {
  testShell({ nodes: "none" }).check(`
    $ podlab map -o png
    error: unknown output format "png": podlab map prints text, or takes -o svg or -o json
    [1]
    $ podlab map --columns 2
    error: --columns needs -o svg
    [1]
    $ podlab map -o svg --columns 0
    error: --columns must be from 1 to 8
    [1]
    $ podlab map node/a
    error: podlab map draws the whole cluster, and takes no "node/a"
    [1]
  `);
});

Deno.test("every colour of the SVG map has a dark counterpart", () => {
  const { run } = testShell();
  run("kubectl cordon kube-node1; kubectl create deployment web --image=nginx");
  run("kubectl set resources deployment web --requests=cpu=9");
  const [, style, drawing] = run("podlab map -o svg").out.split(/<\/?style>/);
  const paints = new Set(drawing.match(/(fill|stroke)="[^"]+"/g));
  assertStringIncludes(style, "prefers-color-scheme:dark");
  assertEquals([paints.size > 8, [...paints].filter((paint) => !style.includes(`[${paint}]`))], [true, []]);
});
