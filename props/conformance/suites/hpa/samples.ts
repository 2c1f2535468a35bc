/** What the stand-in metrics server reports for a trace's load. */
import type { Pod } from "../../../../lib/api/types.ts";
import type { MetricSources, PodUsage } from "../../harness/metrics.ts";
import { type Load, STRAY, type Trace } from "./trace.ts";

/** A trace under way on the real control plane. */
export interface Playing {
  trace: Trace;
  load: Load;
  /** The names of the Deployment's Ready pods. */
  sharing: string[];
  /** Called on each of the controller's requests. */
  hold(): Promise<void>;
}

function sample(millicores: number, mebibytes: number): PodUsage[string] {
  return { cpu: `${Math.floor(millicores * 1e6)}n`, memory: `${Math.floor(mebibytes * 2 ** 20)}` };
}

function usageOf({ trace, load, sharing }: Playing, pod: Pod): PodUsage | undefined {
  if (pod.status?.phase !== "Running") return undefined;
  if (pod.metadata.name === STRAY) return { app: sample(load.strayCpu ?? 0, 0) };
  const share = (total = 0): number => total / sharing.length;
  return {
    app: sample(Math.min(share(load.cpu), trace.cpuLimit ?? Infinity), share(load.memory)),
    ...trace.sidecar && { sidecar: sample(share(load.sidecarCpu), 0) },
  };
}

function sessionsOf({ load: { sessions }, sharing }: Playing, pod: string): string | undefined {
  if (typeof sessions !== "number" || !sharing.includes(pod)) return undefined;
  return `${Math.floor(sessions / sharing.length * 1e6)}u`;
}

export function sourcesFor(byNamespace: ReadonlyMap<string | undefined, Playing>): MetricSources {
  return {
    hold: (namespace) => byNamespace.get(namespace)?.hold(),
    usage(pod): PodUsage | undefined {
      const playing = byNamespace.get(pod.metadata.namespace);
      return playing && usageOf(playing, pod);
    },
    custom(metric, { namespace, name }): string | undefined {
      const playing = byNamespace.get(namespace);
      return playing && (metric === "sessions" ? sessionsOf(playing, name) : playing.load.hits?.toString());
    },
    external(_metric, namespace): string[] | undefined {
      const queue = byNamespace.get(namespace)?.load.queue;
      return typeof queue === "number" ? [`${queue}`] : undefined;
    },
  };
}
