/** The commands that reach a served cluster. */
import { InputError, orFault } from "../base/errors.ts";
import { escaping, type FlagSpec, UsageError } from "../kubectl/framework/command.ts";
import { type Access, accessIn } from "../serve/server/kubeconfig.ts";
import type { SentCommand } from "../serve/server/wire.ts";
import { CLUSTER_FLAGS, FILE_FLAG, KUBECONFIG_FLAG, PROJECT_FLAGS } from "../shell/podlab/options.ts";
import { disk, readStdin } from "./disk.ts";
import { host } from "./host.ts";
import type { Invocation } from "./terminal.ts";

/** Undefined if the command has input of its own, or if nothing names a served cluster. */
export function servedAccess({ flags, args }: Invocation, name: string): Access | undefined {
  const local = [FILE_FLAG, PROJECT_FLAGS[0], ...CLUSTER_FLAGS].find((flag) => flags.has(flag.name));
  const named = flags.string(KUBECONFIG_FLAG.name);
  if (named !== undefined) {
    if (local) throw new UsageError(`--${local.name} describes a new cluster, and --kubeconfig a served one`);
    const access = accessIn(disk.read(named));
    if (access) return access;
    throw new InputError("podlab serve did not write this kubeconfig, so nothing was sent", { file: named });
  }
  // The arguments of map are paths.
  if (local || name === "map" && args.length > 0) return undefined;
  const path = kubeconfigVariable();
  const text = path ? orFault(() => disk.read(path)) : undefined;
  return typeof text === "string" ? accessIn(text) : undefined;
}

/** A command on manifests must not start to ask for a permission. */
function kubeconfigVariable(): string | undefined {
  const permission = globalThis.Deno?.permissions.querySync({ name: "env", variable: "KUBECONFIG" });
  return !permission || permission.state === "granted" ? host.env.get("KUBECONFIG") : undefined;
}

/** For the commands that have nothing else to act on. */
export function run(): never {
  throw new UsageError(
    "this command acts on a served cluster: give --kubeconfig the file that podlab serve wrote, " +
      "or use it in a script with podlab run",
  );
}

export async function runServed(
  access: Access,
  { name, flags: specs }: { name: string; flags: FlagSpec[] },
  { args, flags, terminal }: Invocation,
): Promise<number> {
  const passed = [...specs.map(({ name }) => name), ...name === "sleep" ? [] : ["namespace"]]
    .filter((flag) => flag !== KUBECONFIG_FLAG.name && flag !== "no-project")
    .flatMap((flag) => flags.list(flag).map((value) => `--${flag}=${value}`));
  const profile = flags.string("profile");
  const { sendCommand } = await import("../serve/server/client.ts");
  const { output, code } = await sendCommand(access, {
    name,
    words: [...passed, ...args],
    namespace: access.namespace || "default",
    files: profile === undefined || profile === "-" ? {} : { [profile]: sentFile(profile) },
    stdin: profile === "-" ? readStdin(terminal) : undefined,
  });
  const io = escaping(terminal);
  for (const { stream, text, colour } of output) io[stream](text, colour);
  return code;
}

function sentFile(path: string): SentCommand["files"][string] {
  const text = orFault(() => disk.read(path));
  return typeof text === "string" ? { text } : { error: text.message };
}
