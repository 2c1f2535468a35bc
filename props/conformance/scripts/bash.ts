/** A bash that lives from one command to the next, so that variables and background jobs do too. */

export interface Bash {
  /** Gives the exit code. */
  run(command: string): Promise<number>;
  /** All that was printed since the last call, by commands and by background jobs. */
  takeOutput(): Promise<string>;
  close(): Promise<void>;
}

const COMMAND_LIMIT_MS = 90_000;

/** Commands run in `cwd`. `scratch` is a folder for the shell's own files. */
export async function startBash(cwd: string, scratch: string, env: Record<string, string>): Promise<Bash> {
  const [commandFile, outputFile] = [`${scratch}/command`, `${scratch}/output`];
  await Deno.writeTextFile(outputFile, "");
  const loop = `trap 'kill $(jobs -p) 2>/dev/null' EXIT
    while read -r; do source "$0/command" >>"$0/output" 2>&1 </dev/null; echo $?; done`;
  const child = new Deno.Command("bash", {
    args: ["-c", loop, scratch],
    cwd,
    env: { ...env, LC_ALL: "C" },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const [requests, codes] = [
    child.stdin.getWriter(),
    child.stdout.pipeThrough(new TextDecoderStream()).getReader(),
  ];
  let taken = 0;
  return {
    async run(command: string): Promise<number> {
      await Deno.writeTextFile(commandFile, `${command}\n`);
      await requests.write(new TextEncoder().encode("\n"));
      const limit = setTimeout(() => child.kill("SIGKILL"), COMMAND_LIMIT_MS);
      const { value } = await codes.read().finally(() => clearTimeout(limit));
      if (value === undefined) {
        throw new Error(`Cannot go on after a command that ends the shell, or never ends: ${command}`);
      }
      return Number(value);
    },
    async takeOutput(): Promise<string> {
      const fresh = (await Deno.readTextFile(outputFile)).slice(taken);
      taken += fresh.length;
      return fresh;
    },
    async close(): Promise<void> {
      // The shell may have ended already.
      await requests.close().catch(() => {});
      await child.status;
      await codes.cancel();
    },
  };
}
