/** Runs a case under bash and the real kubectl, on real nodes. */
import type { KubeObject, Node } from "../../../../lib/api/types.ts";
import { bodyOf, pathOf } from "../../api.ts";
import { waitFor } from "../../harness/waiting.ts";
import type { RealCluster } from "../../real_node/cluster.ts";
import { type Answer, comparedLines } from "./answer.ts";
import { fingerprint, type KubeletCase } from "./case.ts";

const CASE_LIMIT_MS = 20 * 60_000;

/**
 * A node fails by being frozen. The shell leads its own process group, and ends all of it when the case is
 * over or when its input closes, which happens however this program ends.
 */
function wrapper(pids: Record<string, number>): string {
  return `podlab() {
    local -A signals=([fail]=STOP [recover]=CONT) pids=(${
    Object.entries(pids).map(([name, pid]) => `[${name}]=${pid}`).join(" ")
  })
    if [[ $# == 2 && -v signals[$1] && -v pids[\${2#node/}] ]]; then
      kill -s "\${signals[$1]}" "\${pids[\${2#node/}]}"
    else
      echo "A real cluster has only podlab fail NODE and podlab recover NODE" >&2
      return 127
    fi
  }
  export -f podlab
  { read -r; kill -KILL -- -$$; } <&0 &
  bash ../case.sh </dev/null
  kill -KILL -- -$$`;
}

/** Gives the standard output. The log takes both streams, as they come. */
async function runBash({ plane, pids }: RealCluster, item: KubeletCase, logFile: string): Promise<string> {
  const folder = Deno.makeTempDirSync({ dir: plane.folder });
  const kubeconfig = JSON.parse(Deno.readTextFileSync(plane.kubeconfig));
  kubeconfig.contexts[0].context.namespace = item.namespace;
  Deno.writeTextFileSync(`${folder}/kubeconfig`, JSON.stringify(kubeconfig));
  Deno.writeTextFileSync(`${folder}/case.sh`, item.text);
  Deno.mkdirSync(`${folder}/files`);
  Deno.writeTextFileSync(logFile, "");
  const child = new Deno.Command("setsid", {
    args: ["bash", "-c", wrapper(pids)],
    cwd: `${folder}/files`,
    env: { ...plane.env, KUBECONFIG: `${folder}/kubeconfig`, LC_ALL: "C" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const logged = async (stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> => {
    let all = "";
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      Deno.writeTextFileSync(logFile, text, { append: true });
      all += text;
    }
    return all;
  };
  let isLate = false;
  const limit = setTimeout(() => {
    isLate = true;
    child.stdin.close();
  }, CASE_LIMIT_MS);
  const [output] = await Promise.all([logged(child.stdout), logged(child.stderr), child.status]);
  clearTimeout(limit);
  if (isLate) throw new Error(`It ran for over ${CASE_LIMIT_MS / 60_000} minutes. See ${logFile}`);
  await child.stdin.close();
  return output;
}

/** What Podlab needs to stand in for the node. */
function copyOf({ apiVersion = "v1", kind = "Node", metadata: { name, labels }, status }: Node): KubeObject {
  const { capacity, allocatable } = status ?? {};
  return { apiVersion, kind, metadata: { name, labels }, status: { capacity, allocatable } } as Node;
}

/** Leaves a shared node's namespace to be deleted in the background. */
export async function runOnRealNodes(
  cluster: RealCluster,
  item: KubeletCase,
  logFile: string,
): Promise<Answer> {
  const { api } = cluster.plane;
  const name = item.namespace;
  if (item.sharesNode) {
    await waitFor(`the namespace ${name} to go`, async () => !await api.get("Namespace", undefined, name), {
      timeoutMs: 300_000,
      everyMs: 1000,
    });
    bodyOf(await api.create({ apiVersion: "v1", kind: "Namespace", metadata: { name } }));
  }
  try {
    const lines = comparedLines(await runBash(cluster, item, logFile));
    cluster.assertAlive();
    return { fingerprint: fingerprint(item), nodes: cluster.nodes.map(copyOf), lines };
  } finally {
    if (item.sharesNode) {
      await api.request("DELETE", pathOf("Namespace", undefined, name));
      await api.request("DELETE", pathOf("Pod", name), { gracePeriodSeconds: 1 });
    }
  }
}
