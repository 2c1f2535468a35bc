/** Plays every node's kubelet. It runs nothing, admits everything and never evicts. */
import { claimNamesOf, lastingContainers } from "../../../lib/api/pods.ts";
import { isSidecar } from "../../../lib/api/resources.ts";
import type {
  Container,
  KubeObject,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
} from "../../../lib/api/types.ts";
import { type Api, bodyOf, pathOf } from "../api.ts";
import { sleep } from "./waiting.ts";

const HEALTHY = [
  ["MemoryPressure", "False", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"],
  ["DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"],
  ["PIDPressure", "False", "KubeletHasSufficientPID", "kubelet has sufficient PID available"],
  ["Ready", "True", "KubeletReady", "kubelet is posting ready status"],
];

function readyDelaySeconds({ readinessProbe }: Container): number {
  return readinessProbe?.initialDelaySeconds ?? 0;
}

function timestamp(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+/, "");
}

/** The status of a pod whose containers started at `startMs`, that many seconds later. */
function runningStatus({ spec }: Pod, startMs: number, seconds: number): object {
  const startedAt = timestamp(startMs);
  const identity = ({ name, image, resources = {} }: Container): object => (
    { name, image, imageID: "", restartCount: 0, resources, allocatedResources: resources.requests }
  );
  const isReady = (container: Container): boolean => readyDelaySeconds(container) <= seconds;
  const running = (container: Container): object => ({
    ...identity(container),
    ready: isReady(container),
    started: true,
    state: { running: { startedAt } },
  });
  const completed = (container: Container): object => ({
    ...identity(container),
    ready: true,
    started: false,
    state: { terminated: { exitCode: 0, reason: "Completed", startedAt, finishedAt: startedAt } },
  });
  const readiness = lastingContainers(spec).every(isReady)
    ? { status: "True", lastTransitionTime: timestamp(startMs + seconds * 1000), reason: null }
    : { status: "False", lastTransitionTime: startedAt, reason: "ContainersNotReady" };
  return {
    phase: "Running",
    startTime: startedAt,
    // A kubelet builds the status afresh, and so drops this.
    nominatedNodeName: null,
    conditions: [
      ...["PodReadyToStartContainers", "Initialized"]
        .map((type) => ({ type, status: "True", lastTransitionTime: startedAt })),
      ...["Ready", "ContainersReady"].map((type) => ({ type, ...readiness })),
    ],
    initContainerStatuses: spec.initContainers?.map((init) =>
      isSidecar(init) ? running(init) : completed(init)
    ),
    containerStatuses: spec.containers.map(running),
  };
}

async function lacksAttachment(api: Api, pod: Pod): Promise<boolean> {
  const read = async <T>(kind: string, name = "", namespace?: string): Promise<T | undefined> => {
    const { status, body } = await api.request("GET", pathOf(kind, namespace, name));
    return status === 200 && name ? body as T : undefined;
  };
  type Reporting = Node & { status?: { volumesAttached?: { name: string }[] } };
  const node = await read<Reporting>("Node", pod.spec.nodeName);
  if (!node?.metadata.annotations?.["volumes.kubernetes.io/controller-managed-attach-detach"]) return false;
  for (const name of claimNamesOf(pod)) {
    const claim = await read<PersistentVolumeClaim>("PersistentVolumeClaim", name, pod.metadata.namespace);
    const csi = (await read<PersistentVolume>("PersistentVolume", claim?.spec.volumeName))?.spec.csi;
    const wanted = `kubernetes.io/csi/${csi?.driver}^${csi?.volumeHandle}`;
    if (csi && !node.status?.volumesAttached?.some(({ name }) => name === wanted)) return true;
  }
  return false;
}

/** Reports new nodes healthy, bound pods Running and, after their probes' initial delay, Ready. Finishes deletions, and attaches volumes. */
export function startKubelet(api: Api, stopped: AbortSignal): void {
  const timersByUid = new Map<string | undefined, ReturnType<typeof setTimeout>[]>();
  let started = 0;
  stopped.addEventListener("abort", () => timersByUid.forEach((timers) => timers.forEach(clearTimeout)));

  async function write(
    method: string,
    { kind, metadata }: KubeObject,
    suffix: string,
    body: object,
  ): Promise<void> {
    try {
      const reply = await api.request(
        method,
        pathOf(kind, metadata.namespace, metadata.name) + suffix,
        body,
      );
      // The object may have gone, or another may have taken its name.
      const isStale = [404, 409].includes(reply.status) ||
        JSON.stringify(reply.body).includes('"metadata.uid"');
      if (!isStale) bodyOf(reply);
    } catch (error) {
      if (!stopped.aborted) throw error;
    }
  }

  function run(pod: Pod): void {
    const { uid } = pod.metadata;
    const startMs = Date.now();
    const podIP = pod.spec.hostNetwork ? undefined : `10.244.${(++started >> 8) & 255}.${started & 255}`;
    const report = (seconds: number): Promise<void> =>
      write("PATCH", pod, "/status", {
        metadata: { uid },
        status: { ...runningStatus(pod, startMs, seconds), podIP },
      });
    const moments = new Set([0, ...lastingContainers(pod.spec).map(readyDelaySeconds)]);
    timersByUid.set(uid, [...moments].map((seconds) => setTimeout(() => report(seconds), seconds * 1000)));
  }

  /** Only on a node that leaves attaching to the controller, as a real kubelet's annotation says. */
  async function runOnceAttached(pod: Pod): Promise<void> {
    const { uid } = pod.metadata;
    timersByUid.set(uid, []);
    try {
      while (timersByUid.has(uid) && await lacksAttachment(api, pod)) await sleep(100);
      if (timersByUid.has(uid)) run(pod);
    } catch (error) {
      if (!stopped.aborted) throw error;
    }
  }

  api.watch<KubeObject>(pathOf("VolumeAttachment"), ({ type, object }) => {
    if (type === "ADDED") write("PATCH", object, "/status", { status: { attached: true } });
  });

  api.watch<Node>(pathOf("Node"), ({ type, object: node }) => {
    if (type !== "ADDED" || node.status?.conditions?.length) return;
    const now = timestamp(Date.now());
    const conditions = HEALTHY.map(([type, status, reason, message]) => (
      { type, status, reason, message, lastHeartbeatTime: now, lastTransitionTime: now }
    ));
    write("PATCH", node, "/status", { status: { conditions } });
  });

  api.watch<Pod>(`${pathOf("Pod")}?fieldSelector=spec.nodeName!=`, ({ type, object: pod }) => {
    const { uid, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
    if (type === "DELETED") {
      timersByUid.get(uid)?.forEach(clearTimeout);
      timersByUid.delete(uid);
    } else if (deletionTimestamp) {
      if (deletionGracePeriodSeconds) {
        write("DELETE", pod, "", { gracePeriodSeconds: 0, preconditions: { uid } });
      }
    } else if (pod.status?.phase === "Pending" && !timersByUid.has(uid)) {
      if (claimNamesOf(pod).length > 0) runOnceAttached(pod);
      else run(pod);
    }
  });
}
