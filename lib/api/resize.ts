/** While a pod is resized in place, its spec says what is wanted and its status what it has. */
import { equal, own } from "../base/records.ts";
import { conditionOf } from "./metadata.ts";
import { containerStatusOf } from "./pods.ts";
import { hasPodLevelResources } from "./qos.ts";
import { parseQuantity } from "./quantity.ts";
import { isSidecar } from "./resources.ts";
import type {
  Container,
  ContainerStatus,
  Pod,
  PodSpec,
  ResourceList,
  ResourceRequirements,
} from "./types.ts";

export const RESIZE_PENDING = "PodResizePending";
export const RESIZE_IN_PROGRESS = "PodResizeInProgress";

/** The spec with other resources for its main containers and sidecars. It is `spec` itself if none differ. */
export function withResources(
  spec: PodSpec,
  resourcesOf: (container: Container) => ResourceRequirements | undefined,
): PodSpec {
  let differs = false;
  const resized = (container: Container): Container => {
    const resources = resourcesOf(container);
    if (resources === undefined || sameResources(resources, container.resources)) return container;
    differs = true;
    return { ...container, resources };
  };
  const containers = spec.containers.map(resized);
  const initContainers = spec.initContainers?.map((each) => isSidecar(each) ? resized(each) : each);
  return differs ? { ...spec, containers, ...initContainers && { initContainers } } : spec;
}

export function sameResources(a: ResourceRequirements = {}, b: ResourceRequirements = {}): boolean {
  return sameList(a.requests, b.requests) && sameList(a.limits, b.limits);
}

export function sameList(a: ResourceList = {}, b: ResourceList = {}): boolean {
  return equal(a, b) || Object.keys({ ...a, ...b }).every((name) => {
    const [x, y] = [own(a, name), own(b, name)];
    return x !== undefined && y !== undefined && parseQuantity(x).nanos === parseQuantity(y).nanos;
  });
}

/** True of nearly every pod, and quick to tell: its statuses hold the very resources of its spec, or none. */
function mirrors(containers: Container[] | undefined, statuses: ContainerStatus[] | undefined): boolean {
  if (statuses === undefined) return true;
  for (let i = 0; i < statuses.length; i++) {
    const { name, resources, allocatedResources } = statuses[i];
    if (resources === undefined) continue;
    const container = containers?.[i]?.name === name
      ? containers[i]
      : containers?.find((each) => each.name === name);
    if (resources !== container?.resources || allocatedResources !== resources.requests) return false;
  }
  return true;
}

type Reported = ContainerStatus & { resources: ResourceRequirements };

/** Remembers, for each version of a pod, its spec with the resources that `choose` takes from the status. */
function byStatus(
  choose: (status: Reported, container: Container, pod: Pod) => ResourceRequirements,
): (pod: Pod) => PodSpec {
  const known = new WeakMap<Pod, PodSpec>();
  return (pod) => {
    const { spec, status } = pod;
    if (
      mirrors(spec.containers, status?.containerStatuses) &&
      mirrors(spec.initContainers, status?.initContainerStatuses)
    ) return spec;
    // Such a pod cannot be resized, and its containers' statuses show the pod's limits as theirs.
    if (hasPodLevelResources(spec)) return spec;
    const result = known.get(pod) ?? withResources(spec, (container) => {
      const reported = containerStatusOf(pod, container.name);
      return reported?.resources && choose(reported as Reported, container, pod);
    });
    known.set(pod, result);
    return result;
  };
}

/** What the containers' cgroups are set to. */
export const specInForce: (pod: Pod) => PodSpec = byStatus(({ resources }) => resources);

/** What the kubelet has agreed to, as far as the status tells. */
export const reportedAllocation: (pod: Pod) => PodSpec = byStatus(({ resources, allocatedResources }) =>
  allocatedResources ? { ...resources, requests: allocatedResources } : resources
);

/** What the scheduler and quotas count: the most that the pod has or may get. An Infeasible wish is not counted. */
export const reservedSpec: (pod: Pod) => PodSpec = byStatus(
  ({ resources, allocatedResources }, container, pod) => {
    const wanted = conditionOf(pod, RESIZE_PENDING)?.reason === "Infeasible" ? {} : container.resources;
    return {
      requests: largest(wanted?.requests, resources.requests, allocatedResources),
      limits: largest(wanted?.limits, resources.limits),
    };
  },
);

function largest(...lists: (ResourceList | undefined)[]): ResourceList {
  const most = new Map<string, ResourceList[string]>();
  for (const [name, amount] of lists.flatMap((list) => Object.entries(list ?? {}))) {
    const other = most.get(name);
    if (other === undefined || parseQuantity(amount).nanos > parseQuantity(other).nanos) {
      most.set(name, amount);
    }
  }
  return Object.fromEntries(most);
}
