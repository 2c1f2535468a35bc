/** The session that `run` and `shell` start in. */
import { createWorld } from "../cluster/bootstrap.ts";
import type { Session } from "../shell/command.ts";
import { clusterOptions } from "../shell/podlab/options.ts";
import { createSession } from "../shell/session.ts";
import { disk } from "./disk.ts";
import type { Invocation } from "./subcommands.ts";

export function openSession({ flags, namespace }: Invocation): Session {
  const session = createSession(createWorld(clusterOptions(flags, disk)), disk);
  session.namespace = namespace;
  return session;
}
