/** The HorizontalPodAutoscaler under a changing load, sync by sync. */
import { bothSides, type Suite } from "../suite.ts";
import { askPodlab, scriptOf } from "./hpa/model.ts";
import { PACE_FLAGS } from "./hpa/pace.ts";
import { askKubernetes } from "./hpa/real.ts";
import type { Observations, Trace } from "./hpa/trace.ts";
import { TRACES } from "./hpa/traces.ts";

function difference(what: string, real: string, model: string): string[] {
  return real === model ? [] : [bothSides(what, real, model)];
}

export const hpaSuite: Suite<Trace, Observations> = {
  name: "hpa",
  plane: {
    metrics: true,
    controllerFlags: [
      "--controllers=horizontalpodautoscaling,deployment,replicaset,serviceaccount",
      ...PACE_FLAGS,
    ],
  },
  cases: TRACES,
  counts: { live: TRACES.length, recorded: TRACES.length },
  // The long traces come first, and the others pass meanwhile. All at once would crowd two cores at the start.
  concurrency: 14,
  ask: askKubernetes,

  compare(trace, real) {
    const model = askPodlab(trace);
    return [
      ...real.syncs.flatMap((sync, index) => difference(`Sync ${index + 1}`, sync, model.syncs[index])),
      ...difference("Rescale events", real.rescales.join(" | "), model.rescales.join(" | ")),
    ];
  },

  outcome: (_trace, { rescales }) => rescales.length > 0 ? "rescaled" : "unchanged",
  details: (traces) => `${traces.flatMap(({ steps }) => steps).length} syncs compared`,
  script: scriptOf,
};
