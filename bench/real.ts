/** `deno task bench:real [NODES PODS]`: one workload on Podlab, then on a real control plane. */
import type { Pod } from "../lib/api/types.ts";
import { bodyOf, pathOf } from "../props/conformance/api.ts";
import { startControlPlane } from "../props/conformance/control_plane.ts";
import { waitFor } from "../props/conformance/harness/waiting.ts";
import { exitWithUsage } from "../tools/command.ts";
import { fittingCluster } from "./clusters.ts";
import { measure, warmUp } from "./measure.ts";
import { fitting } from "./workloads.ts";

const LONGEST_WAIT_MS = 3_600_000;

/** From the first Deployment's creation to the last binding. Starting up and adding nodes are not counted. */
async function realSeconds(nodes: number, pods: number): Promise<number> {
  const plane = await startControlPlane({ kubelet: false, nodeLifecycle: false });
  try {
    const objects = fittingCluster(nodes, pods);
    for (const node of objects.slice(0, nodes)) bodyOf(await plane.api.create(node));
    await plane.quiet();

    const bound = new Set<string>();
    plane.api.watch<Pod>(
      `${pathOf("Pod")}?fieldSelector=spec.nodeName!=`,
      ({ object }) => bound.add(object.metadata.name),
    );
    const start = performance.now();
    for (const deployment of objects.slice(nodes)) bodyOf(await plane.api.create(deployment));
    await waitFor("every pod to be bound", () => Promise.resolve(bound.size >= pods), {
      timeoutMs: LONGEST_WAIT_MS,
    });
    return (performance.now() - start) / 1000;
  } finally {
    await plane.stop();
  }
}

const [nodes = 1000, pods = 10_000, ...rest] = Deno.args.map(Number);
if (
  rest.length > 0 || !Number.isInteger(nodes) || nodes < 100 || !(pods > 0) || pods % 50 || pods > 30 * nodes
) {
  exitWithUsage(
    "NODES must be at least 100, and PODS a multiple of 50 and at most 30 a node",
    "deno task bench:real [NODES PODS]",
  );
}
const workload = fitting("real", nodes, pods);
await warmUp();
const { seconds } = await measure(workload, 3);
const real = await realSeconds(nodes, pods);
console.log(
  `${workload.title}: Podlab ${seconds.toFixed(2)} s, the real control plane ${real.toFixed(1)} s, ` +
    `${(real / seconds).toFixed(0)} times as long`,
);
