/** What the resize subresource may change in a pod. */
import { without } from "../../base/records.ts";
import type { FieldError } from "../errors.ts";
import { isMirror } from "../pods.ts";
import { hasPodLevelResources, qosClassOf } from "../qos.ts";
import { sameList, sameResources } from "../resize.ts";
import { isSidecar } from "../resources.ts";
import type { Container, Pod, PodSpec } from "../types.ts";
import { hasChanged } from "./changes.ts";
import { Field } from "./field.ts";
import { checkPod } from "./pod.ts";

const SIDES = ["requests", "limits"] as const;

export function validateResize(pod: Pod, old: Pod): FieldError[] {
  const root = new Field();
  const barred = hasPodLevelResources(old.spec) || hasPodLevelResources(pod.spec)
    ? "pods with pod-level resources"
    : isMirror(old)
    ? "static pods"
    : old.spec.os?.name === "windows" && "windows pods";
  if (barred) root.at("[]").forbidden(`${barred} cannot be resized`);
  else checkResize(pod, old, root);
  return root.errors;
}

function checkResize(pod: Pod, old: Pod, root: Field): void {
  checkPod(pod, root);
  const field = root.at("spec");
  if ((old.status?.qosClass ?? qosClassOf(old.spec)) !== qosClassOf(pod.spec)) {
    field.invalid(pod.status?.qosClass ?? "", "Pod QOS Class may not change as a result of resizing");
  }
  const running = old.status?.containerStatuses?.find(({ state }) => state?.running);
  if (running && !running.resources) field.forbidden("Pod running on node without support for resize");
  const before = root.errors.length;
  checkOrder(pod.spec, old.spec, field);
  if (root.errors.length > before) return;

  for (const list of ["initContainers", "containers"] as const) {
    field.at(list).each(old.spec[list], (was, item, index) => {
      if (list === "initContainers" && !isSidecar(was)) return;
      for (const side of SIDES) {
        const kept = pod.spec[list]![index].resources?.[side] ?? {};
        if (Object.keys(was.resources?.[side] ?? {}).every((name) => Object.hasOwn(kept, name))) continue;
        item.at(`resources.${side}`).forbidden(`resource ${side} cannot be removed`);
      }
    });
  }
  pod.spec.containers.forEach((container, index) => {
    if (onlyResized(container, old.spec.containers[index])) return;
    field.forbidden("only cpu and memory resources are mutable");
  });
  pod.spec.initContainers?.forEach((container, index) => {
    const was = old.spec.initContainers![index];
    if (!isSidecar(container)) {
      if (samePolicy(container, was) && sameResources(container.resources, was.resources)) return;
      field.forbidden("resources for non-sidecar init containers are immutable");
    } else if (!onlyResized(container, was)) {
      field.forbidden("only cpu and memory resources for sidecar containers are mutable");
    }
  });
}

function checkOrder(spec: PodSpec, before: PodSpec, field: Field): void {
  for (const list of ["containers", "initContainers"] as const) {
    if ((spec[list]?.length ?? 0) !== (before[list]?.length ?? 0)) {
      field.at(list).forbidden(`${list} may not be added or removed on resize`);
      continue;
    }
    field.at(list).each(spec[list], ({ name }, item, index) => {
      if (name === before[list]![index].name) return;
      item.at("name").forbidden(`${list} may not be renamed or reordered on resize`);
    });
  }
}

const samePolicy = (a: Container, b: Container): boolean =>
  !hasChanged(a.resizePolicy ?? [], b.resizePolicy ?? []);

/** Kubernetes 1.34 does not look at a list of requests or limits that the container did not have. */
function onlyResized(container: Container, was: Container): boolean {
  return samePolicy(container, was) && SIDES.every((side) => {
    const [now, then] = [container.resources?.[side] ?? {}, was.resources?.[side]];
    return !then || sameList(without(now, "cpu", "memory"), without(then, "cpu", "memory"));
  });
}
