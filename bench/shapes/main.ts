/** `deno task bench:shapes`: how the text report's time and memory grow with the size of each shape of cluster. */
import type { KubeObject } from "../../lib/api/types.ts";
import { withCommas } from "../../lib/base/text.ts";
import { exitWithUsage, readFlags } from "../../tools/command.ts";
import { asList } from "../clusters.ts";
import { timeCheck, warmUp } from "../measure.ts";
import { mixedCluster } from "./mixed.ts";
import {
  localVolumes,
  nodeAffinities,
  oneDaemonSet,
  oneDeployment,
  oneStatefulSet,
  preemption,
  priorities,
  smallServices,
} from "./plain.ts";
import { devices, jobQueue, nearlyFull, poolDaemons, tenants, wideBudget } from "./sharing.ts";

interface Shape {
  generate(size: number): KubeObject[];
  /** The smaller of the two. */
  size: number;
  /** What the size counts. */
  unit: string;
  flags?: string[];
  /** Some pods do not run, by design. */
  isBlocked?: boolean;
}

const SHAPES: Record<string, Shape> = {
  "mixed": { generate: mixedCluster, size: 300, unit: "workloads", isBlocked: true },
  "services": { generate: smallServices, size: 300, unit: "Deployments" },
  "node-affinity": { generate: nodeAffinities, size: 300, unit: "Deployments" },
  "local-volumes": { generate: localVolumes, size: 300, unit: "volumes" },
  "preemption": { generate: preemption, size: 60, unit: "nodes", isBlocked: true },
  "priorities": { generate: priorities, size: 300, unit: "Deployments", isBlocked: true },
  "deployment-rollout": { generate: oneDeployment, size: 100, unit: "replicas", flags: ["--rollout"] },
  "clashes": { generate: (size) => priorities(size, true), size: 300, unit: "Deployments", isBlocked: true },
  "statefulset-rollout": { generate: oneStatefulSet, size: 100, unit: "replicas", flags: ["--rollout"] },
  "daemonset-rollout": { generate: oneDaemonSet, size: 100, unit: "nodes", flags: ["--rollout"] },
  "wide-budget": { generate: wideBudget, size: 300, unit: "Deployments" },
  "tenants": { generate: tenants, size: 300, unit: "Deployments" },
  "devices": { generate: devices, size: 300, unit: "Deployments" },
  "pool-daemons": { generate: poolDaemons, size: 50, unit: "nodes" },
  "job-queue": { generate: jobQueue, size: 300, unit: "Jobs" },
  "full-rollout": { generate: nearlyFull, size: 100, unit: "Deployments", flags: ["--rollout-all"] },
  "fail-each": { generate: smallServices, size: 100, unit: "Deployments", flags: ["--fail-each"] },
};

const GROWTH = 10;
const IDS = Object.keys(SHAPES);
const USAGE = `deno task bench:shapes [--large] [--only ${IDS.join("|")}]...`;

async function measure(id: string, size: number): Promise<{ seconds: number; peakMiB: number }> {
  const { generate, flags = [], isBlocked = false } = SHAPES[id];
  const file = await Deno.makeTempFile({ prefix: "podlab-bench-" });
  try {
    await Deno.writeTextFile(file, JSON.stringify(asList(generate(size))));
    const run = await timeCheck([file, ...flags]);
    if (run.code !== Number(isBlocked)) throw new Error(`${id}: the wrong verdict:\n${run.out.slice(-500)}`);
    return run;
  } finally {
    await Deno.remove(file);
  }
}

const { only, large: isLarge } = readFlags(USAGE, {
  only: { type: "string", multiple: true, default: IDS },
  large: { type: "boolean", default: false },
});
for (const id of only) if (!IDS.includes(id)) exitWithUsage(`There is no shape "${id}"`, USAGE);

await warmUp();
console.log("| Shape | Sizes | Times | Ratio | Peak memory | Ratio |\n| --- | --- | --: | --: | --: | --: |");
for (const id of only) {
  const { unit } = SHAPES[id];
  const size = SHAPES[id].size * (isLarge ? GROWTH : 1);
  const [small, large] = [await measure(id, size), await measure(id, GROWTH * size)];
  const cells = [
    `\`${id}\``,
    `${withCommas(size)} and ${withCommas(GROWTH * size)} ${unit}`,
    `${small.seconds.toFixed(2)} and ${large.seconds.toFixed(2)} s`,
    (large.seconds / small.seconds).toFixed(1),
    `${small.peakMiB.toFixed(0)} and ${large.peakMiB.toFixed(0)} MiB`,
    (large.peakMiB / small.peakMiB).toFixed(1),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
