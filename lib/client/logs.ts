import { ApiError } from "../api/errors.ts";
import { containerStatusOf } from "../api/pods.ts";
import type { Client, ContainerLog } from "../api/request.ts";
import type { Pod } from "../api/types.ts";

/** The log of a container in a pod that has a node. One that has not run is refused in the kubelet's words. */
export function readLog(client: Client, pod: Pod, container: string, isPrevious: boolean): ContainerLog {
  const { state, lastState } = containerStatusOf(pod, container) ?? {};
  const which = `container "${container}" in pod "${pod.metadata.name}"`;
  if (isPrevious && !lastState?.terminated) {
    throw new ApiError("BadRequest", `previous terminated ${which} not found`);
  }
  if (!state) throw new ApiError("BadRequest", `${which} is not available`);
  if (state.waiting && !lastState?.terminated) {
    throw new ApiError("BadRequest", `${which} is waiting to start: ${state.waiting.reason}`);
  }
  return client.log(pod, container, isPrevious);
}
