/** What happens when a CronJob's run lasts longer than the gap to the next. */
import type { CronJob } from "../api/types.ts";
import { goDuration } from "../base/time.ts";
import { timetableOf } from "../controllers/cron_job/times.ts";

/** Enough times to meet the shortest gap of any ordinary schedule. */
const TIMES_SAMPLED = 60;

/** `tryTogether` gives what stops so many runs at once, if anything does. */
export function overlapWorry(
  cronJob: CronJob,
  now: number,
  knownSeconds: number | undefined,
  tryTogether: (runs: number) => string | undefined,
): string | undefined {
  const { concurrencyPolicy, jobTemplate: { spec } } = cronJob.spec;
  const seconds = Math.min(knownSeconds ?? Infinity, spec.activeDeadlineSeconds ?? Infinity);
  const next = timetableOf(cronJob);
  const times = [next(now)];
  if (times[0] === Infinity) return "its schedule names no day that exists, so it never runs";
  if (seconds === Infinity || concurrencyPolicy === "Forbid") return undefined;
  while (times.length < TIMES_SAMPLED) times.push(next(times.at(-1)!));
  const runs = Math.max(
    ...times.map((start) => times.filter((time) => time >= start && time < start + seconds).length),
  );
  if (runs < 2) return undefined;
  const lasts = `a run ${knownSeconds === undefined ? "may last" : "lasts"} ${goDuration(seconds)}`;
  if (concurrencyPolicy === "Replace") {
    return knownSeconds === undefined ? undefined : `${lasts}, so the next one replaces it before it ends`;
  }
  const obstacle = tryTogether(runs);
  const count = runs === TIMES_SAMPLED ? `${runs} or more` : runs;
  return obstacle && `${lasts}, so ${count} overlap, and they do not all fit: ${obstacle}`;
}
