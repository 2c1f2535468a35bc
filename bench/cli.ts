/** `deno task bench:cli`: prints the table of docs/design/performance.md. */
import { cpus } from "node:os";
import { exitWithUsage, readFlags } from "../tools/command.ts";
import { measure, warmUp } from "./measure.ts";
import { WORKLOADS } from "./workloads.ts";

const IDS = WORKLOADS.map(({ id }) => id);
const USAGE = `deno task bench:cli [--runs N] [--only ${IDS.join("|")}]...`;

const flags = readFlags(USAGE, {
  runs: { type: "string", default: "3" },
  only: { type: "string", multiple: true, default: IDS },
});
const runs = Number(flags.runs);
if (!Number.isInteger(runs) || runs < 1) exitWithUsage("--runs must be a whole number above 0", USAGE);
for (const id of flags.only) if (!IDS.includes(id)) exitWithUsage(`There is no benchmark "${id}"`, USAGE);

await warmUp();
console.log(`Deno ${Deno.version.deno}, ${cpus().length} cores of ${cpus()[0].model}; median of ${runs}.\n`);
console.log("| Id | Work | Input | Time | Peak memory |\n| --- | --- | --: | --: | --: |");
for (const workload of WORKLOADS.filter(({ id }) => flags.only.includes(id))) {
  const { seconds, peakMiB, inputMiB } = await measure(workload, runs);
  const figures = `${inputMiB.toFixed(1)} MiB | ${seconds.toFixed(2)} s | ${peakMiB.toFixed(0)} MiB`;
  console.log(`| \`${workload.id}\` | ${workload.title} | ${figures} |`);
}
