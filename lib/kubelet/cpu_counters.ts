/** The counters of `cpu.stat`. They grow at a steady rate between two changes of what a container wants or gets. */

/** Microseconds, and periods of 100 ms. */
export type CpuCounters = Record<"usage" | "throttled" | "periods" | "throttledPeriods", number>;

export const NO_CPU: CpuCounters = { usage: 0, throttled: 0, periods: 0, throttledPeriods: 0 };

export interface CpuMeter {
  since: number;
  counted: CpuCounters;
  perSecond: CpuCounters;
}

const PERIODS_A_SECOND = 10;
const ROUNDING = 1e-6;

/** All in millicores. Periods count only under a limit, and a container that loses a contest is not throttled. */
export function cpuRates(wants: number, gets: number, limit: number): CpuCounters {
  const isThrottled = wants > gets && gets >= limit - ROUNDING;
  return {
    usage: gets * 1000,
    throttled: isThrottled ? (wants - gets) * 1000 : 0,
    periods: wants > 0 && limit < Infinity ? PERIODS_A_SECOND : 0,
    throttledPeriods: isThrottled ? PERIODS_A_SECOND : 0,
  };
}

export function readMeter(meter: CpuMeter | undefined, now: number): CpuCounters {
  if (meter === undefined) return NO_CPU;
  const { since, counted, perSecond } = meter;
  const read = (name: keyof CpuCounters): number => counted[name] + perSecond[name] * (now - since);
  return {
    usage: read("usage"),
    throttled: read("throttled"),
    periods: read("periods"),
    throttledPeriods: read("throttledPeriods"),
  };
}
