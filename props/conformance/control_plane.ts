/** A real Kubernetes control plane on loopback, with stand-ins for the kubelet and the metrics APIs. */
import { type Api, connect } from "./api.ts";
import * as configuration from "./harness/configuration.ts";
import { connectEtcd, type Etcd } from "./harness/etcd.ts";
import { startKubelet } from "./harness/kubelet.ts";
import { type MetricSources, noMetrics, startMetrics } from "./harness/metrics.ts";
import { createProcessGroup, type Finished, freePorts, type ProcessGroup } from "./harness/processes.ts";
import { findPrograms, type Programs } from "./harness/programs.ts";
import { schedulerIn } from "./harness/scheduler.ts";
import { waitFor } from "./harness/waiting.ts";

export interface ControlPlaneOptions {
  /** Logs each plugin's score for each node. Off by default. */
  schedulerScores?: boolean;
  /** Runs kube-controller-manager. On by default. */
  controllers?: boolean;
  controllerFlags?: string[];
  /** Runs the controller that taints a cordoned node. On by default, with the other controllers. */
  nodeLifecycle?: boolean;
  /** Expects real kubelets: a new node is tainted until it is ready, and a silent one is found unreachable. */
  realNodes?: boolean;
  /** Turns on ServiceAccount admission, which also gives each pod a volume that Podlab leaves out. Off by default. */
  serviceAccounts?: boolean;
  apiServerFlags?: string[];
  /** Runs the stand-in kubelet. On by default, unless the nodes are real. */
  kubelet?: boolean;
  /** Runs the stand-in metrics server. Off by default. */
  metrics?: boolean;
}

export interface ControlPlane {
  kubeconfig: string;
  /** PATH, with the right kubectl first, and KUBECONFIG. */
  env: Record<string, string>;
  /** For scratch files; `stop` removes it. */
  folder: string;
  api: Api;
  etcd: Etcd;
  /** From the start of etcd until the controllers had made the default ServiceAccount. */
  startUpSeconds: number;
  /** What the stand-in metrics server reports. */
  metrics: MetricSources;
  /** Starts the scheduler again, unless it has this KubeSchedulerConfiguration. None means the default. */
  useScheduler(config?: object): Promise<void>;
  /** The lines that are new since the last call. */
  schedulerLog(): Promise<string>;
  bash(script: string, options?: { cwd?: string; stdin?: string }): Promise<Finished>;
  /** Waits until nothing has been written for that long. */
  quiet(ms?: number): Promise<void>;
  /** Removes every object that was created since the start, and every metric. */
  reset(): Promise<void>;
  stop(): Promise<void>;
}

function loopback(scheme: string, port: number): string {
  return `${scheme}://127.0.0.1:${port}`;
}

/** Waits through the errors of a program that is still starting, but not for one that has ended. */
function startUp<T>(
  group: ProcessGroup,
  what: string,
  attempt: () => Promise<T | false | undefined>,
): Promise<T> {
  return waitFor(what, () => {
    group.assertAlive();
    return attempt().catch(() => undefined);
  }, { everyMs: 100 });
}

async function startApiServer(
  programs: Programs,
  group: ProcessGroup,
  signal: AbortSignal,
  options: ControlPlaneOptions,
): Promise<{ api: Api; etcdUrl: string; tls: { cert: string; key: string } }> {
  const [port, etcdPort, peerPort] = freePorts(3);
  const [server, etcdUrl] = [loopback("https", port), loopback("http", etcdPort)];
  const token = crypto.randomUUID();
  for (const [name, text] of Object.entries(await configuration.configurationFiles(server, token))) {
    await Deno.writeTextFile(`${group.folder}/${name}`, text);
  }
  group.start(programs.etcd, configuration.etcdFlags(etcdUrl, loopback("http", peerPort)));
  await startUp(
    group,
    "etcd",
    async () => (await (await fetch(`${etcdUrl}/health`)).json()).health === "true",
  );
  group.start(programs["kube-apiserver"], configuration.apiServerFlags(port, etcdUrl, options));

  // The API server makes its own certificate, and writes the key last.
  const read = (name: string): Promise<string> => Deno.readTextFile(`${group.folder}/${name}`);
  const key = await startUp(group, "a certificate", () => read(configuration.SERVING_KEY));
  const cert = await read(configuration.SERVING_CERTIFICATE);
  const api = connect({ server, token, signal, client: Deno.createHttpClient({ caCerts: [cert] }) });
  await startUp(group, "the API server", async () => (await api.request("GET", "/readyz")).status === 200);
  await startUp(group, "the default namespace", () => api.get("Namespace", undefined, "default"));
  return { api, etcdUrl, tls: { cert, key } };
}

export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const programs = await findPrograms();
  const group = createProcessGroup();
  const stopping = new AbortController();
  const stop = (): Promise<void> => {
    stopping.abort();
    return group.stop();
  };
  try {
    const start = performance.now();
    const { api, etcdUrl, tls } = await startApiServer(programs, group, stopping.signal, options);
    const metrics = noMetrics();
    if (options.metrics) await startMetrics(api, metrics, tls, stopping.signal);
    if (options.kubelet ?? !options.realNodes) startKubelet(api, stopping.signal);
    const scheduler = schedulerIn(group, programs["kube-scheduler"], options);
    const { controllers = true } = options;
    if (controllers) group.start(programs["kube-controller-manager"], configuration.controllerFlags(options));
    await scheduler.use();
    if (controllers) {
      await startUp(group, "the controllers", () => api.get("ServiceAccount", "default", "default"));
    }
    const startUpSeconds = (performance.now() - start) / 1000;
    const etcd = connectEtcd(etcdUrl);
    await etcd.quiet(300);
    const restore = await etcd.checkpoint();

    const { folder } = group;
    const kubeconfig = `${folder}/kubeconfig`;
    const env = {
      PATH: `${programs.kubectl.replace(/\/kubectl$/, "")}:${Deno.env.get("PATH")}`,
      KUBECONFIG: kubeconfig,
      KUBECACHEDIR: `${folder}/kubectl-cache`,
      KUBERC: "off",
    };
    return {
      kubeconfig,
      env,
      folder,
      api,
      etcd,
      startUpSeconds,
      metrics,
      useScheduler: scheduler.use,
      schedulerLog(): Promise<string> {
        group.assertAlive();
        return Promise.resolve(scheduler.takeLog());
      },
      bash: (script, settings) => group.run("bash", ["-c", script], { ...settings, env }),
      quiet(ms = 300): Promise<void> {
        group.assertAlive();
        return etcd.quiet(ms);
      },
      reset(): Promise<void> {
        Object.assign(metrics, noMetrics());
        return restore();
      },
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
