/** Times whole `podlab check` processes, from start to exit. */
import type { PodRow } from "../lib/advice/check.ts";
import { MEBIBYTE } from "../lib/base/numbers.ts";
import { ROOT } from "../tools/command.ts";
import type { Workload } from "./workloads.ts";

export interface Measurement {
  seconds: number;
  peakMiB: number;
  inputMiB: number;
}

/** The run of median time. */
export async function measure(workload: Workload, runs: number): Promise<Measurement> {
  const file = await Deno.makeTempFile({ prefix: "podlab-bench-" });
  try {
    await Deno.writeTextFile(file, workload.text());
    const all: Measurement[] = [];
    while (all.length < runs) all.push(await measureOnce(workload, file));
    return all.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
  } finally {
    await Deno.remove(file);
  }
}

/** Fills Deno's caches, which a user's first run does once. */
export async function warmUp(): Promise<void> {
  await podlab(["check", `${ROOT}examples/web.yaml`]);
}

export function podlab(args: string[]): Promise<Deno.CommandOutput> {
  const run = ["run", "-A", "--preload", `${ROOT}bench/report_peak.ts`, `${ROOT}cli.ts`];
  return new Deno.Command(Deno.execPath(), { args: [...run, ...args] }).output();
}

/** One process that reaches a verdict. */
export async function timeCheck(
  args: string[],
): Promise<{ code: number; out: string; seconds: number; peakMiB: number }> {
  const start = performance.now();
  const { code, stdout, stderr } = await podlab(["check", ...args]);
  const seconds = (performance.now() - start) / 1000;

  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes).trim());
  if (code > 1 || out === "") throw new Error(`check exited with ${code}: ${err || out.slice(0, 500)}`);
  return { code, out, seconds, peakMiB: Number(err.split("\n").at(-1)) / 1024 };
}

async function measureOnce(
  { id, flags = [], placed, pending }: Workload,
  file: string,
): Promise<Measurement> {
  const { out, seconds, peakMiB } = await timeCheck([file, "-o", "json", ...flags]);
  const pods: PodRow[] = JSON.parse(out).pods;
  const bound = pods.filter(({ node }) => node).length;
  if (bound !== placed || pods.length !== placed + pending) {
    throw new Error(
      `${id}: ${bound} of ${pods.length} pods have a node, not ${placed} of ${placed + pending}`,
    );
  }
  return { seconds, peakMiB, inputMiB: (await Deno.stat(file)).size / MEBIBYTE };
}
