/** `podlab serve` */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { createWorld } from "../cluster/bootstrap.ts";
import { escaping, type Flags, UsageError } from "../kubectl/framework/command.ts";
import { MAX_SPEED } from "../serve/server/clock.ts";
import { MAX_PORT } from "../serve/server/kubeconfig.ts";
import { claimKubeconfig, removeKubeconfig, writeKubeconfig } from "../serve/server/kubeconfig_file.ts";
import { type RunningServer, startServer } from "../serve/server/server.ts";
import { clusterOptions } from "../shell/podlab/cluster_options.ts";
import { FILE_FLAG } from "../shell/podlab/options.ts";
import type { World } from "../world/world.ts";
import { disk } from "./disk.ts";
import { warnOfEndlessTask } from "./serve_tasks.ts";
import { remarkLines } from "./scheduler_remarks.ts";
import { EXIT_BAD_INPUT, type Invocation, type Terminal } from "./terminal.ts";

/** Not SIGHUP, since a listener for it would undo nohup. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function run(invocation: Invocation): Promise<number> {
  const { flags, terminal } = invocation;
  const [port, speed, named] = [portIn(flags), speedIn(flags), flags.string("kubeconfig")];
  if (named === "" || named === "-") throw new UsageError("--kubeconfig takes the name of a file to write");
  if (named) await claimKubeconfig(named);
  const world = await startingWorld(invocation);
  if (!world) return EXIT_BAD_INPUT;
  warnOfEndlessTask(world, terminal);
  const server = await startServer(world, { port, speed });
  const stopped = new Promise((stop) => STOP_SIGNALS.forEach((signal) => process.on(signal, stop)));
  const folder = named ? undefined : mkdtempSync(join(tmpdir(), "podlab-"));
  const path = named ?? join(folder!, "kubeconfig");
  try {
    writeKubeconfig(path, server);
    announce(terminal, server, path);
    await stopped;
    if (!removeKubeconfig(path, server)) terminal.err(`${path} has been edited, so it stays.\n`);
    else if (folder) rmSync(folder, { recursive: true });
  } finally {
    await server.close();
  }
  return 0;
}

function portIn(flags: Flags): number {
  const port = flags.integer("port") ?? 0;
  if (port < 0 || port > MAX_PORT) throw new UsageError(`--port must be from 0 to ${MAX_PORT}`);
  return port;
}

function speedIn(flags: Flags): number {
  const text = flags.string("speed") ?? "1";
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= MAX_SPEED) return Number(text);
  throw new UsageError(`--speed must be a number from 0 to ${MAX_SPEED}, not ${JSON.stringify(text)}`);
}

/** Undefined once the errors in the manifests have been shown. */
async function startingWorld(invocation: Invocation): Promise<World | undefined> {
  const { args, flags } = invocation;
  const startTime = Math.floor(Date.now() / 1000);
  if (args.length === 0 && !flags.has(FILE_FLAG.name)) {
    const world = createWorld({ ...clusterOptions(flags, disk), startTime });
    escaping(invocation.terminal).err(remarkLines(world));
    return world;
  }
  return (await import("./serve_manifests.ts")).worldWithManifests(invocation, startTime);
}

function announce(terminal: Terminal, { url, mapUrl }: RunningServer, path: string): void {
  const word = resolve(path).replace(/^.*[^\w./-].*$/s, (text) => `'${text.replaceAll("'", "'\\''")}'`);
  terminal.out(
    `Serving a simulated cluster at ${url}. Ctrl-C stops it.\n\n` +
      `  export KUBECONFIG=${word}\n\nLive map: ${mapUrl}\n`,
  );
  terminal.rest();
}
