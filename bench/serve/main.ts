/** `deno task bench:serve`: `podlab serve` beside a real control plane, then under many watchers. */
import { exitWithUsage, readFlags } from "../../tools/command.ts";
import { watchedRollout } from "./rollout.ts";
import { podlabStartUp, realStartUp, type StartUp } from "./start_up.ts";

const USAGE = "deno task bench:serve [--only start|watch] [--runs N] [--watchers N] [--pods N]";
const GOAL = 1 / 5;

const flags = readFlags(USAGE, {
  only: { type: "string" },
  runs: { type: "string" },
  watchers: { type: "string" },
  pods: { type: "string" },
});
const [runs, watchers, pods] = [flags.runs ?? 3, flags.watchers ?? 100, flags.pods ?? 10_000].map(Number);
if (![runs, watchers, pods].every((count) => Number.isInteger(count) && count > 0)) {
  exitWithUsage("N must be a whole number above 0", USAGE);
}
if (![undefined, "start", "watch"].includes(flags.only)) exitWithUsage("--only takes start or watch", USAGE);

if (flags.only !== "watch") {
  // The first start fills Deno's caches.
  await podlabStartUp();
  const [ours, real]: StartUp[][] = [[], []];
  while (ours.length < runs) {
    ours.push(await podlabStartUp());
    real.push(await realStartUp());
  }
  const rows = [["Time to ready", "seconds", 2, "s"], ["Resident memory", "residentMiB", 0, "MiB"]] as const;
  for (const [title, key, digits, unit] of rows) {
    const [a, b] = [ours, real].map((all) => all.map((run) => run[key]).sort((x, y) => x - y)[runs >> 1]);
    console.log(
      `${title}: Podlab ${a.toFixed(digits)} ${unit}, the real control plane ${b.toFixed(digits)} ${unit}, ` +
        `a share of ${(a / b).toFixed(3)}, which ${a / b <= GOAL ? "meets" : "misses"} the goal of ${GOAL}`,
    );
    if (a / b > GOAL) Deno.exitCode = 1;
  }
}

if (flags.only !== "start") {
  const { events, receivedMiB, seconds, residentMiB } = await watchedRollout(watchers, pods);
  console.log(
    `A rollout of ${pods} pods: each of ${watchers} watchers had all ${events} events ` +
      `(${receivedMiB.toFixed(0)} MiB) in order after ${seconds.toFixed(1)} s; ` +
      `the server then held ${residentMiB.toFixed(0)} MiB`,
  );
}
