/** What a client can do in a container, through its kubelet: run a command, and read the log. */
import { allContainers, containerStatusOf } from "../api/pods.ts";
import type { ContainerLog, ExecResult } from "../api/request.ts";
import type { Container, Pod } from "../api/types.ts";
import { InputError } from "../base/errors.ts";
import { quoteStart } from "../base/text.ts";
import { actOn } from "../controllers/kubelet/pod_worker.ts";
import { execute } from "../kubelet/life/running.ts";
import { isNodeUp } from "../world/metrics/usage.ts";
import { runtimeOf } from "../world/runtimes.ts";
import type { World } from "../world/world.ts";

function containerOf({ spec }: Pod, name: string): Container {
  return allContainers(spec).find((container) => container.name === name)!;
}

function requireKubelet(world: World, { spec: { nodeName } }: Pod): void {
  if (!isNodeUp(world, nodeName)) throw new InputError(`The kubelet of ${nodeName} does not answer`);
}

/** A command that Podlab does not know changes nothing. */
export function exec(world: World, pod: Pod, container: string, command: string[]): ExecResult {
  requireKubelet(world, pod);
  return actOn(world, pod, (sync) => {
    const { state, code, out, err, spawned } = execute(sync, containerOf(pod, container), command);
    const states = [state, ...spawned.map((child) => child.state)];
    for (const each of states) {
      if (each.type !== "unknown") continue;
      throw new InputError(
        each.fault ??
          `Podlab runs no image, so it cannot tell what ${quoteStart(command.join(" "))} would do. ` +
            'See "kubectl exec --help" for the commands and files that it knows.',
      );
    }
    const lasting = states.find(({ type }) => type === "busy" || type === "looping");
    const running = lasting?.type === "busy"
      ? { name: lasting.name, seconds: lasting.until < Infinity ? lasting.until - world.now : undefined }
      : lasting && { name: "sh" };
    return { exitCode: state.type === "ended" ? code : 0, stdout: out, stderr: err, running };
  })!;
}

/** While a container waits to restart, its latest run is also its previous one. */
export function logOf(world: World, pod: Pod, container: string, previous: boolean): ContainerLog {
  requireKubelet(world, pod);
  const life = runtimeOf(world, pod).lives.get(container);
  const isEarlier = previous && !containerStatusOf(pod, container)?.state?.waiting;
  return (isEarlier ? life?.previousLog : life?.log) ?? { text: "", isWhole: false };
}
