/** The session that `run` and `shell` start in. */
import { createWorld } from "../cluster/bootstrap.ts";
import type { Session } from "../shell/command.ts";
import { clusterOptions } from "../shell/podlab/cluster_options.ts";
import { createSession } from "../shell/session.ts";
import { disk } from "./disk.ts";
import { limitMatching } from "./matching.ts";
import type { Invocation } from "./subcommands.ts";

export function openSession({ flags, namespace, terminal }: Invocation): Session {
  const world = createWorld({ ...clusterOptions(flags, disk), progress: terminal.progress });
  return { ...createSession(world, disk), namespace, limitMatching };
}
