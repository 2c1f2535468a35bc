/** What admission plugins are told of a request. */
import type { AdmissionRequest } from "../admission/plugin.ts";
import type { World } from "../world/world.ts";

export function admissionRequest(
  world: World,
  warn?: AdmissionRequest["warn"],
  subresource?: string,
): AdmissionRequest {
  return {
    warn,
    subresource,
    assumesAbsent: world.hooks.assumesAbsent,
  };
}
