/** `deno task bench:size`: times `podlab size`, and `podlab check` on its answer, as whole processes. */
import { withCommas } from "../lib/base/text.ts";
import { asList, nodelessWorkloads, ZONE } from "./clusters.ts";
import { podlab, warmUp } from "./measure.ts";

const SHAPE = "4cpu/16Gi";

const ROWS = [
  { pods: 2600, flags: [] },
  { pods: 1750, flags: ["--fail", `${ZONE}=zone-a`] },
];

async function timed(args: string[], wanted: number): Promise<{ seconds: number; out: string }> {
  const start = performance.now();
  const { code, stdout } = await podlab(args);
  if (code !== wanted) throw new Error(`podlab ${args.join(" ")} exited with ${code}, not ${wanted}`);
  return { seconds: (performance.now() - start) / 1000, out: new TextDecoder().decode(stdout) };
}

const file = await Deno.makeTempFile({ prefix: "podlab-bench-" });
try {
  await warmUp();
  console.log("| Pods | What-if | Answer | Counts tried | `size` | `check` | Ratio |");
  console.log("| --: | --- | --: | --: | --: | --: | --: |");
  for (const { pods, flags } of ROWS) {
    await Deno.writeTextFile(file, JSON.stringify(asList(nodelessWorkloads(pods))));
    const on = (
      count: number,
    ): string[] => [file, "--nodes", `${count}x${SHAPE}`, "--zones", "3", "-o", "json", ...flags];
    const size = await timed(["size", ...on(1)], 0);
    const { pools: [{ count }], tried } = JSON.parse(size.out);
    const check = await timed(["check", ...on(count)], 0);
    await timed(["check", ...on(count - 1)], 1);
    const times = [size, check].map(({ seconds }) => `${seconds.toFixed(1)} s`);
    const ratio = (size.seconds / check.seconds).toFixed(1);
    console.log(
      `| ${[withCommas(pods), flags[0] ?? "none", count, tried.length, ...times, ratio].join(" | ")} |`,
    );
  }
} finally {
  await Deno.remove(file);
}
