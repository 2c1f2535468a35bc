/** The real scheduler, which reads its configuration only as it starts. */
import type { ControlPlaneOptions } from "../control_plane.ts";
import { SCHEDULER_FILE, schedulerFile, schedulerFlags } from "./configuration.ts";
import type { Daemon, ProcessGroup } from "./processes.ts";
import { waitFor } from "./waiting.ts";

export interface Scheduler {
  /** Runs it with this KubeSchedulerConfiguration, or the default one, and waits until it has read the cluster. */
  use(config?: object): Promise<void>;
  takeLog(): string;
}

export function schedulerIn(group: ProcessGroup, program: string, options: ControlPlaneOptions): Scheduler {
  let running: { file: string; daemon: Daemon } | undefined;
  return {
    async use(config) {
      const file = schedulerFile(config);
      if (file === running?.file) return;
      await running?.daemon.stop();
      await Deno.writeTextFile(`${group.folder}/${SCHEDULER_FILE}`, file);
      const daemon = group.start(program, schedulerFlags(options), true);
      running = { file, daemon };
      await waitFor("the scheduler", () => {
        group.assertAlive();
        return Promise.resolve(daemon.takeLog().includes("Handlers synced"));
      }, { everyMs: 20 });
    },
    takeLog: () => running?.daemon.takeLog() ?? "",
  };
}
