/** The pod and container that `exec` and `logs` act on. */
import { ApiError } from "../../api/errors.ts";
import { formatSelector } from "../../api/matching/selectors.ts";
import { isKind } from "../../api/metadata.ts";
import { allContainers, isActive, isReady } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { selectorOf } from "../../api/workloads.ts";
import { own } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import { list } from "../../client/calls.ts";
import { type Call, UsageError } from "../framework/command.ts";
import { findTargets, resourceName } from "../shared/targets.ts";

export function notify({ io, flags }: Call, text: string): void {
  if (!flags.boolean("quiet")) io.err(`${text}\n`);
}

/** A workload or a Service stands for its oldest pod, a Ready one if there is any. */
export function findPod(call: Call): Pod {
  const [name] = call.args;
  const { objects: [object], errors } = findTargets(call, name.includes("/") ? [name] : ["pods", name]);
  if (errors.length > 0) throw errors[0];
  if (isKind(object, "Pod")) return object;
  const selector = selectorOf(object);
  const pods = selector
    ? list(call.client, "Pod", call.namespace, { labelSelector: formatSelector(selector) })
    : [];
  if (pods.length === 0) throw new UsageError(`${resourceName(object)} has no pod`);
  const created = ({ metadata }: Pod): number => timeOf(metadata.creationTimestamp);
  pods.sort((a, b) =>
    created(a) - created(b) || Number(a.metadata.resourceVersion) - Number(b.metadata.resourceVersion)
  );
  return pods.find((pod) => isActive(pod) && isReady(pod)) ?? pods.find(isActive) ?? pods[0];
}

export function chosenContainer(call: Call, pod: Pod, named?: string): string {
  const name = named || call.flags.string("container") || defaultContainer(call, pod);
  if (allContainers(pod.spec).some((container) => container.name === name)) return name;
  throw new ApiError("BadRequest", `container ${name} is not valid for pod ${pod.metadata.name}`);
}

function defaultContainer(call: Call, { metadata, spec }: Pod): string {
  const annotated = own(metadata.annotations, "kubectl.kubernetes.io/default-container");
  if (allContainers(spec).some(({ name }) => name === annotated)) return annotated!;
  const names = [
    ...spec.containers.map(({ name }) => name),
    ...spec.initContainers?.map(({ name }) => `${name} (init)`) ?? [],
  ];
  if (names.length > 1) notify(call, `Defaulted container "${names[0]}" out of: ${names.join(", ")}`);
  return names[0];
}
