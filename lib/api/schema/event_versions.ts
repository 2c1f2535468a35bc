/** An Event is stored in the core group. events.k8s.io serves it with other names for some fields. */
import type { Fields } from "../../base/records.ts";
import type { KubeObject } from "../types.ts";

const [CORE, NEWER] = ["v1", "events.k8s.io/v1"];

/** Each field's name in the core group, and in events.k8s.io. */
const NAMES = [
  ["count", "deprecatedCount"],
  ["firstTimestamp", "deprecatedFirstTimestamp"],
  ["involvedObject", "regarding"],
  ["lastTimestamp", "deprecatedLastTimestamp"],
  ["message", "note"],
  ["reportingComponent", "reportingController"],
  ["source", "deprecatedSource"],
];

export function eventInVersion(event: KubeObject, apiVersion: string): KubeObject {
  const [from, to] = [event.apiVersion, apiVersion].map((version) => [CORE, NEWER].indexOf(version));
  if (from < 0 || to < 0 || from === to) return event;
  const converted: Fields = {};
  for (const [key, value] of Object.entries(event)) {
    if (value !== "") converted[NAMES.find((names) => names[from] === key)?.[to] ?? key] = value;
  }
  return { ...converted, apiVersion } as KubeObject;
}
