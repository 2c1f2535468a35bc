/** Says why a client that waits for a Job, as Helm does for a hook, will wait in vain. */
import { keyOf } from "../api/metadata.ts";
import type { Change, Pod } from "../api/types.ts";
import { runtimes } from "../world/runtimes.ts";
import { currentVersion, type World } from "../world/world.ts";
import type { Terminal } from "./terminal.ts";

/** It speaks of the first such pod only. */
export function warnOfEndlessTask(world: World, terminal: Terminal): void {
  if (world.config.kubelet.unknownTaskPeriod !== undefined) return;
  const watcher = ({ kind, after }: Change): void => {
    if (kind !== "Pod" || !isRunningTask(after as Pod | undefined)) return;
    // The kubelet reports a pod's first steps before it stores the pod's processes.
    queueMicrotask(() => {
      const pod = currentVersion(world, after!) as Pod | undefined;
      if (!isRunningTask(pod) || !runsUnknown(world, pod!) || !world.watchers.delete(watcher)) return;
      terminal.err(
        `Pod ${keyOf(pod!)} will never end, because Podlab does not know its command. ` +
          "To let such pods succeed, serve with --finish-after 2s.\n",
      );
      terminal.rest();
    });
  };
  world.watchers.add(watcher);
}

function isRunningTask(pod: Pod | undefined): boolean {
  return pod?.status?.phase === "Running" && pod.spec.restartPolicy !== "Always";
}

/** A pod that runs nothing that Podlab follows has no runtime. */
function runsUnknown(world: World, { metadata, spec }: Pod): boolean {
  const runtime = runtimes.get(world, metadata.uid!);
  return !runtime ||
    spec.containers.some(({ name }) => runtime.lives.get(name)?.processes[0]?.state.type === "unknown");
}
