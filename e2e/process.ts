/** Runs Deno as a user would. */
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

export interface Setting {
  stdin?: string;
  cwd?: string;
}

export function spawnDeno(args: string[], cwd = ROOT): Deno.ChildProcess {
  return new Deno.Command(Deno.execPath(), {
    args,
    cwd,
    env: { NO_COLOR: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

export async function deno(args: string[], { stdin = "", cwd }: Setting = {}): Promise<Outcome> {
  const child = spawnDeno(args, cwd);
  const [output] = await Promise.all([child.output(), new Blob([stdin]).stream().pipeTo(child.stdin)]);
  const decoder = new TextDecoder();
  return { code: output.code, stdout: decoder.decode(output.stdout), stderr: decoder.decode(output.stderr) };
}

export const PODLAB = ["run", "-q", "-A", `${ROOT}cli.ts`];

export function podlab(args: string[], setting?: Setting): Promise<Outcome> {
  return deno([...PODLAB, ...args], setting);
}

/** Calls `use` with a new folder that holds `files`, and removes it afterwards. */
export async function inFolder(
  files: Record<string, string>,
  use: (folder: string) => Promise<void>,
): Promise<void> {
  const folder = await Deno.makeTempDir({ prefix: "podlab-" });
  try {
    for (const [name, text] of Object.entries(files)) await Deno.writeTextFile(`${folder}/${name}`, text);
    await use(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
