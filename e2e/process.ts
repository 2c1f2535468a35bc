/** Runs Deno and other programs as a user would. */
import { existsSync } from "node:fs";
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
  env?: Record<string, string>;
}

function spawn(program: string, args: string[], { cwd = ROOT, env }: Setting): Deno.ChildProcess {
  return new Deno.Command(program, {
    args,
    cwd,
    env: { NO_COLOR: "1", ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

export function spawnDeno(args: string[], cwd?: string): Deno.ChildProcess {
  return spawn(Deno.execPath(), args, { cwd });
}

export async function execute(program: string, args: string[], setting: Setting = {}): Promise<Outcome> {
  const child = spawn(program, args, setting);
  const stdin = new Blob([setting.stdin ?? ""]).stream();
  const [output] = await Promise.all([child.output(), stdin.pipeTo(child.stdin)]);
  const decoder = new TextDecoder();
  return { code: output.code, stdout: decoder.decode(output.stdout), stderr: decoder.decode(output.stderr) };
}

export function deno(args: string[], setting?: Setting): Promise<Outcome> {
  return execute(Deno.execPath(), args, setting);
}

/** The stdout of a program that must succeed. */
export async function outputOf(running: Promise<Outcome>): Promise<string> {
  const { code, stdout, stderr } = await running;
  if (code !== 0) throw new Error(`The program exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** The paths of the files in the work tree that git does not ignore. */
export async function projectFiles(): Promise<string[]> {
  const listed = await outputOf(
    execute("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]),
  );
  return listed.split("\0").filter((path) => path !== "" && existsSync(ROOT + path));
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
    for (const [name, text] of Object.entries(files)) {
      await Deno.mkdir(`${folder}/${name}`.replace(/[^/]*$/, ""), { recursive: true });
      await Deno.writeTextFile(`${folder}/${name}`, text);
    }
    await use(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
