/** The defaults of pods, pod templates and their parts. */
import { type Fields, remembering } from "../../base/records.ts";
import { allContainers } from "../pods.ts";
import { containerTotals, isHugePages, isPodLevel, isSidecar, toResourceList } from "../resources.ts";
import type { Container, Pod, PodSpec, ResourceList, Volume } from "../types.ts";
import { DEFAULT_SCHEDULER } from "../well_known.ts";
import { type Defaulters, fill } from "./defaulter.ts";

const HOST = /(?:[a-zA-Z0-9][a-zA-Z0-9.-]*(?::\d+)?\/)?/.source;
const NAME = /[a-z0-9]+(?:(?:[./_]|__|-+)[a-z0-9]+)*/.source;
const IMAGE = new RegExp(
  `^${HOST}${NAME}(?::(\\w[\\w.-]{0,127}))?(@sha(?:256:[a-f0-9]{64}|384:[a-f0-9]{96}|512:[a-f0-9]{128}))?$`,
);

/** No tag means `latest`, unless there is a digest. A name that does not parse has no tag at all. */
const pullPolicyFor = remembering((image): string => {
  const parts = IMAGE.exec(image);
  const isLatest = parts && (parts[1] === "latest" || (!parts[1] && !parts[2]));
  return isLatest ? "Always" : "IfNotPresent";
});

function defaultContainer(container: Container): void {
  container.imagePullPolicy ??= pullPolicyFor(container.image ?? "");
  fill(container, { terminationMessagePath: "/dev/termination-log", terminationMessagePolicy: "File" });
}

function defaultPodSpec(spec: PodSpec & Fields): void {
  fill(spec, {
    dnsPolicy: "ClusterFirst",
    restartPolicy: "Always",
    schedulerName: DEFAULT_SCHEDULER,
    terminationGracePeriodSeconds: 30,
  });
  spec.securityContext ??= {};
  // Only a sidecar has a restart policy of its own. Any other is dropped without a word.
  for (const container of spec.containers ?? []) delete container.restartPolicy;
  for (const container of spec.initContainers ?? []) {
    if (!isSidecar(container)) delete container.restartPolicy;
  }
  // `serviceAccount` is an old name for the same field.
  const account = spec.serviceAccountName ?? spec.serviceAccount as string | undefined;
  if (account !== undefined) spec.serviceAccount = spec.serviceAccountName = account;
}

function defaultVolume(volume: Volume): void {
  if (Object.keys(volume).every((key) => key === "name")) volume.emptyDir = {};
}

function only(list: ResourceList, wanted: (resource: string) => boolean): ResourceList {
  return Object.fromEntries(Object.entries(list).filter(([resource]) => wanted(resource)));
}

/** Pod-level limits gain the containers' huge pages; requests come from the containers, or else the limits. */
function defaultPodLevelResources(spec: PodSpec): void {
  const { resources } = spec;
  if (!resources?.limits && !resources?.requests) return;
  const totals = (side: "requests" | "limits"): ResourceList => toResourceList(containerTotals(spec, side));
  const limits = {
    ...only(totals("limits"), (name) => isHugePages(name) && resources.requests?.[name] === undefined),
    ...resources.limits,
  };
  if (Object.keys(limits).length === 0) return;
  const requests = {
    ...only(limits, isPodLevel),
    ...only(totals("requests"), (name) => isPodLevel(name) && !isHugePages(name)),
    ...resources.requests,
  };
  spec.resources = { ...resources, limits };
  if (Object.keys(requests).length > 0) spec.resources.requests = requests;
}

/** What a Pod gets and a template does not. Only `spec` and its containers themselves are changed. */
export function setPodOnlyDefaults(spec: PodSpec): void {
  for (const container of allContainers(spec)) {
    const { resources, ports } = container;
    if (resources?.limits) {
      container.resources = { ...resources, requests: { ...resources.limits, ...resources.requests } };
    }
    if (spec.hostNetwork && ports) {
      container.ports = ports.map((port) => ({ ...port, hostPort: port.hostPort ?? port.containerPort }));
    }
  }
  defaultPodLevelResources(spec);
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
}

const FILE_MODE = { defaultMode: 0o644 };

export const POD_DEFAULTS: Defaulters = {
  "core.v1.Pod": (pod: Pod) => setPodOnlyDefaults(pod.spec),
  "core.v1.PodSpec": defaultPodSpec,
  "core.v1.Container": defaultContainer,
  "core.v1.EphemeralContainer": defaultContainer,
  "core.v1.Probe": { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  "core.v1.HTTPGetAction": { path: "/", scheme: "HTTP" },
  "core.v1.ObjectFieldSelector": { apiVersion: "v1" },
  "core.v1.ResourceFieldSelector": { divisor: "0" },
  "core.v1.Volume": defaultVolume,
  "core.v1.ConfigMapVolumeSource": FILE_MODE,
  "core.v1.DownwardAPIVolumeSource": FILE_MODE,
  "core.v1.ProjectedVolumeSource": FILE_MODE,
  "core.v1.SecretVolumeSource": FILE_MODE,
  "core.v1.HostPathVolumeSource": { type: "" },
  "core.v1.ServiceAccountTokenProjection": { expirationSeconds: 3600 },
};
