/** When a CronJob's schedule fires. The cron library is only ever asked for the time after a virtual one. */
import { Cron } from "npm:croner@11";
import type { CronJob } from "../../api/types.ts";
import { parseSchedule } from "../../api/validation/schedule.ts";
import { timestamp } from "../../base/time.ts";

/** The first time that is later than the given one; Infinity if none is. */
export type Next = (after: number) => number;

const timetables = new WeakMap<CronJob["spec"], Next>();

/** With no time zone, the controller's own counts, which is taken to be UTC. */
export function timetableOf({ spec }: CronJob): Next {
  let next = timetables.get(spec);
  if (!next) timetables.set(spec, next = timetable(spec.schedule, spec.timeZone));
  return next;
}

export function timetable(text: string, timeZone?: string): Next {
  const schedule = parseSchedule(text);
  if (schedule === undefined) return () => Infinity;
  if ("every" in schedule) return (after) => Math.floor(after) + schedule.every;
  const { fields, needsBothDays, zone = timeZone } = schedule;
  if (!hasAnyTime(fields, needsBothDays) || !isZone(zone)) return () => Infinity;
  // Kubernetes skips a time that a change of clocks leaves out, and runs twice at one that it repeats. So does
  // the library for a pattern of several times, hence second 1, which every question below has passed.
  const cron = new Cron(`0,1 ${fields.join(" ")}`, {
    domAndDow: needsBothDays,
    ...zone ? { timezone: zone } : { utcOffset: 0 },
  });
  return (after) => {
    const next = cron.nextRun(new Date((Math.floor(after / 60) * 60 + 1) * 1000));
    return next ? next.getTime() / 1000 : Infinity;
  };
}

const MONTH_LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** The library would search thousands of years for the 30th of February. */
function hasAnyTime(fields: number[][], needsBothDays: boolean): boolean {
  const [, , days, months] = fields;
  return fields.every((values) => values.length > 0) &&
    (!needsBothDays || months.some((month) => days.some((day) => day <= MONTH_LENGTHS[month - 1])));
}

/** A dump is not validated, so it may name any zone. */
function isZone(timeZone: string | undefined): boolean {
  try {
    return !timeZone || Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/**
 * The last time after `since` that has come, and how many have. Kubernetes takes every gap to be as long as the
 * first, and looks back only two of them, so it can overlook the last time of an uneven schedule.
 */
export function missedTimes(next: Next, since: number, now: number): { latest?: number; count: number } {
  const first = next(since);
  if (first > now) return { count: 0 };
  const gap = next(first) - first;
  const count = Math.floor((now - first) / gap) + 1;
  if (count === 1) return { latest: first, count };
  let latest = next(first + (count - 2) * gap);
  if (latest > now) return { count };
  // Halving, since two long gaps can hold very many short ones.
  for (let end = now; next(latest) <= now;) {
    const middle = Math.floor((latest + end) / 2);
    if (next(middle) <= now) latest = next(middle);
    else end = middle;
  }
  return { latest, count };
}

/** `2025-01-01T09:00:00+09:00` */
export function localTimestamp(time: number, timeZone: string | undefined): string {
  if (!timeZone) return timestamp(time);
  const parts = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format(time * 1000);
  const [offset, sign, hours, minutes] = /([+-])(\d\d):(\d\d)/.exec(parts) ?? [];
  const shift = Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
  return shift ? timestamp(time + shift).replace("Z", offset!) : timestamp(time);
}
