/** HorizontalPodAutoscalers that can never act. */
import { lastingContainers } from "../../api/pods.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { HorizontalPodAutoscaler, PodSpec } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import { closest } from "../../base/text.ts";
import { targetOf } from "../../controllers/hpa/target.ts";
import { podsOf } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import type { Slip } from "./slip.ts";

export function autoscalerSlips(world: World, hpa: HorizontalPodAutoscaler): Slip[] {
  const { apiVersion, kind, name } = hpa.spec.scaleTargetRef;
  const target = targetOf(world, hpa);
  if (typeof target === "string") {
    // A custom resource may well have a scale.
    if (apiVersion?.includes(".") && !kindOf({ apiVersion, kind }).builtIn) return [];
    const meant = closest(
      name,
      world.store.list(kind, hpa.metadata.namespace).map((each) => each.metadata.name),
    );
    return [{
      path: "spec.scaleTargetRef",
      message: `it cannot scale ${kind}/${name}: ${target}`,
      hint: meant && meant !== name
        ? `Did you mean "${meant}"?`
        : "Name a Deployment or StatefulSet of the same namespace, with apiVersion: apps/v1.",
    }];
  }
  // A pod has the requests that a LimitRange gave it, which its template lacks.
  const { spec } = podsOf(world, target)[0] ?? target.spec.template;
  return (hpa.spec.metrics ?? []).flatMap(({ resource, containerResource }, i) => {
    const metric = resource ?? containerResource;
    const slip = metric?.target.averageUtilization !== undefined &&
      missingRequest(spec, metric.name, containerResource?.container);
    return slip ? [{ path: `spec.metrics[${i}]`, ...slip }] : [];
  });
}

function missingRequest(spec: PodSpec, resource: string, only?: string): Omit<Slip, "path"> | undefined {
  if (only === undefined && own(spec.resources?.requests, resource)) return undefined;
  const containers = lastingContainers(spec).filter(({ name }) => name === (only ?? name));
  if (containers.length === 0) {
    const names = lastingContainers(spec).map(({ name }) => name).join(", ");
    return { message: `its target has no container "${only}"`, hint: `Name one of: ${names}.` };
  }
  const bare = containers.find(({ resources }) =>
    (own(resources?.requests, resource) ?? own(resources?.limits, resource)) === undefined
  );
  return bare && {
    message: `container "${bare.name}" requests no ${resource}, so its utilization cannot be computed`,
    hint: `Set resources.requests.${resource} on that container, or use a target of type AverageValue.`,
  };
}
