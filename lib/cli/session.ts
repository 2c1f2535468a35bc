/** The sessions of the command line. */
import { createWorld } from "../cluster/bootstrap.ts";
import type { Files } from "../kubectl/framework/command.ts";
import { clusterOptions } from "../shell/podlab/cluster_options.ts";
import type { Session } from "../shell/programs.ts";
import { createSession } from "../shell/session.ts";
import type { World } from "../world/world.ts";
import { disk } from "./disk.ts";
import { limitMatching } from "./matching.ts";
import type { Invocation } from "./terminal.ts";

/** Patterns get a time limit, which only the runtime can keep. */
export function guardedSession(world: World, files: Files): Session {
  return { ...createSession(world, files), limitMatching };
}

export function openSession({ flags, namespace, terminal }: Invocation): Session {
  const world = createWorld({ ...clusterOptions(flags, disk), progress: terminal.progress });
  return { ...guardedSession(world, disk), namespace };
}
