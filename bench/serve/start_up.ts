/** How long a server takes to be ready, and the memory that it then holds. */
import { startServed } from "../../e2e/clients/served.ts";
import { sum } from "../../lib/base/numbers.ts";
import { type Api, bodyOf, pathOf } from "../../props/conformance/api.ts";
import { startControlPlane } from "../../props/conformance/control_plane.ts";
import { node, times } from "../clusters.ts";
import { lineTo } from "./line.ts";

export interface StartUp {
  seconds: number;
  residentMiB: number;
}

const NODES = 3;
const REST_MS = 3000;

/** Of all this program's children, so only one server may run at a time. */
export async function residentMiB(): Promise<number> {
  const ps = new Deno.Command("ps", { args: ["-A", "-o", "pid=,ppid=,rss="], stdout: "piped" }).spawn();
  const rows = new TextDecoder().decode((await ps.output()).stdout).trim().split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number));
  return sum(rows, ([pid, parent, kib]) => parent === Deno.pid && pid !== ps.pid ? kib : 0) / 1024;
}

/** Both servers answer the same requests, and then rest. */
async function afterUse(api: Api): Promise<number> {
  for (const each of times(NODES, node)) bodyOf(await api.create(each));
  for (const path of ["/api", "/apis", pathOf("Node"), pathOf("Pod")]) bodyOf(await api.request("GET", path));
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  return residentMiB();
}

export async function podlabStartUp(): Promise<StartUp> {
  const start = performance.now();
  const served = await startServed({ args: ["--nodes", "none"] });
  try {
    const { api } = lineTo(served.kubeconfig);
    bodyOf(await api.request("GET", "/readyz"));
    return { seconds: (performance.now() - start) / 1000, residentMiB: await afterUse(api) };
  } finally {
    await served.stop();
  }
}

export async function realStartUp(): Promise<StartUp> {
  const plane = await startControlPlane({ kubelet: false });
  try {
    return { seconds: plane.startUpSeconds, residentMiB: await afterUse(plane.api) };
  } finally {
    await plane.stop();
  }
}
