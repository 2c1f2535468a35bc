/** Runs a script in Podlab. */
import type { KubeObject } from "../../../lib/api/types.ts";
import { createWorld } from "../../../lib/cluster/bootstrap.ts";
import { readSchedulerConfig } from "../../../lib/scheduler/config/read.ts";
import { memoryFiles } from "../../../lib/shell/memory_files.ts";
import type { Session } from "../../../lib/shell/programs.ts";
import { createSession, runScript } from "../../../lib/shell/session.ts";
import type { World } from "../../../lib/world/world.ts";
import { createObserver, observe, type Observer, podKey } from "./observer.ts";
import {
  type Binding,
  type ClusterStep,
  objectsOf,
  type Result,
  type Script,
  type Transcript,
} from "./script.ts";

/** Where nodes tie for best, it takes the one that the real scheduler took, if that is among them. */
export function runInPodlab({ steps }: Script, real: Transcript): Transcript {
  const [files, observer] = [memoryFiles(), createObserver()];
  const results: Result[] = [];
  let session: Session | undefined;
  let output = "";
  const write = (text: string): void => void (output += text);
  for (const step of steps) {
    if (step.type === "file") files.write(step.name, step.text);
    else if (step.type === "cluster") {
      const world = observedWorld(step, files.read, observer);
      session = createSession(world, files);
    } else {
      followTies(session!.world, observer, real.results[results.length]?.bindings ?? []);
      output = "";
      const code = runScript(session!, `${step.text}\n`, { out: write, err: write });
      results.push({ output, code, bindings: observer.bindings.splice(0) });
    }
  }
  return { results, aliases: Object.fromEntries(observer.aliases) };
}

/** The cluster of a step, made like the real control plane: no CSI driver runs beside that. */
export function observedWorld(
  step: ClusterStep,
  read: (file: string) => string,
  observer: Observer,
  startTime?: number,
): World {
  const world = createWorld({
    seed: step.seed,
    startTime,
    nodes: objectsOf(step.nodes, read),
    config: {
      controllers: { disabled: ["provisioner"] },
      metricsServer: step.metrics !== "none",
      scheduler: step.scheduler ? readSchedulerConfig(read(step.scheduler), step.scheduler) : undefined,
    },
  });
  watch(world, observer);
  return world;
}

function watch(world: World, observer: Observer): void {
  const see = (object?: KubeObject): void => {
    if (object?.kind === "Pod" || object?.kind === "ReplicaSet") observe(observer, object);
  };
  [...world.store.list("ReplicaSet"), ...world.store.list("Pod")].forEach(see);
  world.watchers.add(({ after }) => see(after));
}

/** Real bindings finish out of order, so a replica may take the node of any twin that is not yet matched. */
export function followTies(world: World, observer: Observer, real: Binding[]): void {
  world.hooks.chooseAmongTied = (pod, tied) => {
    const key = podKey(observer, pod);
    const nodesOf = (bindings: Binding[]): string[] =>
      bindings.filter((binding) => binding.pod === key).map(({ node }) => node);
    const open = nodesOf(real);
    for (const node of nodesOf(observer.bindings)) {
      if (open.includes(node)) open.splice(open.indexOf(node), 1);
    }
    return open.find((node) => tied.includes(node));
  };
}
