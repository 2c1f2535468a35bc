import { readSchedulerConfig } from "../scheduler/config/read.ts";
import type { SchedulerConfig } from "../scheduler/profile.ts";

/** The option that `Cluster` and `check` share. Undefined leaves the default scheduler. */
export function schedulerOf(
  { schedulerConfig }: { schedulerConfig?: string | object },
): SchedulerConfig | undefined {
  return schedulerConfig === undefined ? undefined : readSchedulerConfig(schedulerConfig, "schedulerConfig");
}
