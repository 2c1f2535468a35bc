/** Shares a suite's cases among its control planes. */
import { type ControlPlaneOptions, startControlPlane } from "../control_plane.ts";
import type { AnySuite } from "../suite.ts";
import type { Ask } from "./runner.ts";

/** `work` may have `concurrency` cases under way at once. */
export async function withPlanes<T>(
  suite: AnySuite,
  count: number,
  work: (ask: Ask, concurrency: number) => Promise<T>,
): Promise<T> {
  const length = Math.min(count, suite.planes ?? 1);
  const starts = Array.from({ length }, () => startControlPlane(suite.plane));
  try {
    const planes = await Promise.all(starts);
    const free = planes.flatMap((plane) => Array.from({ length: suite.concurrency ?? 1 }, () => plane));
    return await work((item) => {
      const options = suite.planeFor?.(item);
      if (options) return askAlone(suite, options, item);
      const plane = free.pop()!;
      return suite.ask(plane, item).finally(() => free.push(plane));
    }, free.length);
  } finally {
    await Promise.allSettled(starts.map(async (start) => (await start).stop()));
  }
}

async function askAlone(suite: AnySuite, options: ControlPlaneOptions, item: unknown): Promise<unknown> {
  const plane = await startControlPlane(options);
  return suite.ask(plane, item).finally(plane.stop);
}
