/** Describes a HorizontalPodAutoscaler. */
import { asStored } from "../../../api/schema/conversion.ts";
import type { HorizontalPodAutoscaler, KubeObject, ScalingRules } from "../../../api/types.ts";
import { type Gauge, gaugesOf, UNKNOWN } from "../columns/autoscalers.ts";
import { field, heading, indent, type Lines, longDate, optionalSection, table } from "./layout.ts";

export function describeAutoscaler(object: KubeObject): Lines {
  const hpa = asStored(object) as HorizontalPodAutoscaler;
  const { spec: { scaleTargetRef: target, behavior, minReplicas, maxReplicas }, status = {} } = hpa;
  const conditions = status.conditions?.map((each) => [each.type, each.status, each.reason, each.message]);
  return [
    heading(hpa),
    field("CreationTimestamp", longDate(hpa.metadata.creationTimestamp)),
    field("Reference", `${target.kind}/${target.name}`),
    field("Metrics", "( current / target )"),
    indent(gaugesOf(hpa).map(gaugeLine)),
    field("Min replicas", minReplicas),
    field("Max replicas", maxReplicas),
    optionalSection(
      "Behavior",
      optionalSection("Scale Up", rulesLines(behavior?.scaleUp)),
      optionalSection("Scale Down", rulesLines(behavior?.scaleDown)),
    ),
    field(
      `${target.kind} pods`,
      `${status.currentReplicas ?? 0} current / ${status.desiredReplicas ?? 0} desired`,
    ),
    optionalSection("Conditions", table(["Type", "Status", "Reason", "Message"], conditions ?? [])),
  ];
}

function gaugeLine(gauge: Gauge): string {
  const { measure, current, target, values } = gauge;
  const average = measure === "averageUtilization" && current !== UNKNOWN
    ? ` (${values!.averageValue ?? "<nil>"})`
    : "";
  return field(gaugeTitle(gauge), `${current}${average} / ${target}`);
}

function gaugeTitle(
  { metric: { resource, containerResource, pods, object, external }, measure }: Gauge,
): string {
  const share = measure === "averageUtilization" ? "  (as a percentage of request)" : "";
  if (resource) return `resource ${resource.name} on pods${share}`;
  if (containerResource) {
    return `resource ${containerResource.name} of container "${containerResource.container}" on pods${share}`;
  }
  if (pods) return `"${pods.metric.name}" on pods`;
  const about = object ? ` on ${object.describedObject.kind}/${object.describedObject.name}` : "";
  return `"${(object ?? external)!.metric.name}"${about} (target ${
    measure === "value" ? "" : "average "
  }value)`;
}

function rulesLines(rules: ScalingRules | undefined): Lines {
  return rules && [
    rules.stabilizationWindowSeconds !== undefined &&
    `Stabilization Window: ${rules.stabilizationWindowSeconds} seconds`,
    `Select Policy: ${rules.selectPolicy}`,
    optionalSection(
      "Policies",
      rules.policies?.map(({ type, value, periodSeconds }) =>
        `- Type: ${type}\tValue: ${value}\tPeriod: ${periodSeconds} seconds`
      ),
    ),
  ];
}
