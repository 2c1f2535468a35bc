/** A real control plane with real nodes, named node-1, node-2 and so on. */
import type { Node } from "../../../lib/api/types.ts";
import { type ControlPlane, startControlPlane } from "../control_plane.ts";
import { createProcessGroup, freePorts } from "../harness/processes.ts";
import { KUBERNETES_VERSION } from "../harness/programs.ts";
import { waitFor } from "../harness/waiting.ts";
import type { Hardware } from "../suites/kubelet/case.ts";
import type { Guest } from "./disk.ts";
import { execute } from "./host.ts";
import { boot, KUBELET_PORT, type Machine } from "./machine.ts";
import { egressConfiguration, openTunnel } from "./tunnel.ts";

export interface RealCluster {
  plane: ControlPlane;
  /** As they were when they became ready. */
  nodes: Node[];
  /** The process that emulates each node, by the node's name. */
  pids: Record<string, number>;
  /** Throws if a guest has stopped. */
  assertAlive(): void;
  stop(): Promise<void>;
}

const BOOT = { timeoutMs: 400_000, everyMs: 500 };

function isReady({ spec, status }: Node): boolean {
  const ready = status?.conditions?.find(({ type }) => type === "Ready");
  return ready?.status === "True" && !spec?.taints?.length;
}

/** Prepares the files by which the API server reaches a kubelet, and gives the flags that name them. */
async function kubeletClientFlags(folder: string, socket: string): Promise<string[]> {
  Deno.writeTextFileSync(`${folder}/egress.json`, egressConfiguration(socket));
  const request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=podlab -out client.crt -keyout client.key";
  await execute(["openssl", ...request.split(" ")], folder);
  return [
    `--egress-selector-config-file=${folder}/egress.json`,
    `--kubelet-client-certificate=${folder}/client.crt`,
    `--kubelet-client-key=${folder}/client.key`,
    "--kubelet-preferred-address-types=InternalIP",
  ];
}

/** Each node's console is kept in `${logPrefix}.NODE.log`. */
export async function startCluster(
  guest: Guest,
  hardware: Hardware,
  logPrefix: string,
): Promise<RealCluster> {
  const group = createProcessGroup();
  const [socket, routes] = [`${group.folder}/tunnel`, new Map<string, number>()];
  const closeTunnel = openTunnel(socket, routes);
  let started: ControlPlane | undefined;
  const stop = async (): Promise<void> => {
    closeTunnel();
    await Promise.all([group.stop(), started?.stop()]);
  };
  try {
    const apiServerFlags = await kubeletClientFlags(group.folder, socket);
    const plane = started = await startControlPlane({ realNodes: true, apiServerFlags });
    const access = {
      kubeconfig: Deno.readTextFileSync(plane.kubeconfig),
      certificate: Deno.readTextFileSync(`${group.folder}/client.crt`),
    };
    const pids: Record<string, number> = {};
    for (const [index, port] of freePorts(hardware.nodes).entries()) {
      const name = `node-${index + 1}`;
      const machine: Machine = {
        name,
        port,
        address: `10.0.2.${11 + index}`,
        console: `${logPrefix}.${name}.log`,
      };
      routes.set(`${machine.address}:${KUBELET_PORT}`, port);
      pids[name] = await boot(group, guest, machine, hardware, access);
    }
    const assertAlive = (): void => {
      try {
        group.assertAlive();
      } catch (error) {
        throw new Error(`${(error as Error).message}See ${logPrefix}.node-*.log`);
      }
    };
    const nodes = await waitFor(`ready nodes (see ${logPrefix}.node-*.log)`, async () => {
      assertAlive();
      const ready = (await plane.api.list<Node>("Node")).filter(isReady);
      return ready.length === hardware.nodes && ready;
    }, BOOT);
    const version = nodes[0].status?.nodeInfo?.kubeletVersion;
    if (!version?.startsWith(`v${KUBERNETES_VERSION}`)) {
      throw new Error(`The kubelet is ${version}, and not ${KUBERNETES_VERSION}`);
    }
    return { plane, nodes, pids, assertAlive, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
