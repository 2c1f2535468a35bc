/** What `kubectl explain` says of the few fields whose defaults the lessons look up. */
import { defaultBehavior } from "../../api/defaults/workloads.ts";
import type { TypeId } from "../../api/schema/schema.ts";

const BEHAVIOR = "autoscaling.v2.HorizontalPodAutoscalerBehavior";
const RULES = "autoscaling.v2.HPAScalingRules";

function defaultRules(direction: "scaleUp" | "scaleDown", window: string): string[] {
  return [
    "Once behavior is set, these are the defaults:",
    `  stabilizationWindowSeconds: ${window}`,
    ...Object.entries(defaultBehavior()[direction]).flatMap(([name, value]) => {
      if (name === "stabilizationWindowSeconds") return [];
      if (!Array.isArray(value)) return [`  ${name}: ${value}`];
      return [`  ${name}:`, ...value.map((item) => `  - ${JSON.stringify(item)}`)];
    }),
  ];
}

const NOTES = new Map([
  [`${BEHAVIOR}.scaleUp`, [
    "How soon and how fast the autoscaler may add pods.",
    ...defaultRules("scaleUp", "0"),
  ]],
  [`${BEHAVIOR}.scaleDown`, [
    "How soon and how fast the autoscaler may remove pods.",
    ...defaultRules("scaleDown", "unset, which means 300 seconds"),
  ]],
  [`${RULES}.policies`, ["Each one caps the change within a period, in Pods or in Percent."]],
  [`${RULES}.selectPolicy`, [
    "Max follows the policy that allows the biggest change, Min the smallest,",
    "and Disabled allows none.",
  ]],
  [`${RULES}.stabilizationWindowSeconds`, [
    "How far back the autoscaler looks for a more cautious recommendation,",
    "from 0 to 3600.",
  ]],
  [`${RULES}.tolerance`, [
    "How far a metric may stray from its target before anything changes. It is",
    "0.1, and setting it needs the alpha feature gate HPAConfigurableTolerance.",
  ]],
]);

/** Indented as kubectl indents a description. Undefined for most fields. */
export function noteOn(type: TypeId, field: string): string | undefined {
  return NOTES.get(`${type}.${field}`)?.map((line) => `    ${line}\n`).join("");
}

/** The same note, for an OpenAPI document. */
export function descriptionOf(type: TypeId, field: string): string | undefined {
  return NOTES.get(`${type}.${field}`)?.join("\n");
}
