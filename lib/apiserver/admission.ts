/** What admission plugins are told of a request. */
import type { AdmissionRequest } from "../admission/plugin.ts";
import { absent, assumed, MADE_ELSEWHERE } from "../world/caveats.ts";
import type { World } from "../world/world.ts";

export function admissionRequest(
  world: World,
  warn?: AdmissionRequest["warn"],
  subresource?: string,
): AdmissionRequest {
  return {
    warn,
    subresource,
    assumes(kind, name, object, path) {
      if (!world.hooks.assumesAbsent) return false;
      assumed(world, absent(kind, name, object.metadata.namespace), MADE_ELSEWHERE, { object, path });
      return true;
    },
  };
}
