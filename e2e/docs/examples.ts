/**
 * Runs the examples of one page in order, in a folder that holds copies of examples/ and e2e/docs/project/.
 *
 * A `console` fence runs each `$` line in bash and must show what it prints. A `ts` fence is type-checked and runs with
 * no permission. An `sh` fence runs in bash and must succeed. A comment before a fence changes that:
 *
 * - `<!-- script: SETUP -->` runs SETUP and then an `sh` fence with `podlab run`.
 * - `<!-- file: NAME -->` saves the fence for the page's other examples.
 * - `<!-- from: PATH -->` keeps the fence equal to that file of the repository.
 * - `<!-- needs: PROGRAM -->` runs the fence only where that program is installed.
 * - `<!-- serves: WHAT -->` starts the fence's `podlab serve`. The page's later commands reach it with the real clients.
 * - `<!-- not run: REASON -->` checks only that the tasks that it names exist.
 *
 * A picture that is followed by `<!-- picture: COMMAND -->` must equal what the command prints.
 */
import { findClient } from "../clients/programs.ts";
import { startServed } from "../clients/served.ts";
import { cp } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import config from "../../deno.json" with { type: "json" };
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { deno, execute, inFolder, type Outcome, podlab, ROOT } from "../process.ts";
import { type Fence, parsePage } from "./markdown.ts";

/** An example must never reach the cluster of whoever runs the tests. */
const PRELUDE = `export KUBECONFIG=/dev/null
deno() { "$DENO" "$1" -q --config "$ROOT/deno.json" "\${@:2}"; }
podlab() { "$DENO" run -q -A "$ROOT/cli.ts" "$@"; }
kubectl() { echo "kubectl runs only in a fence that is marked as a script" >&2; return 127; }`;

const CONFIG = ["--config", `${ROOT}deno.json`];
/** They let an example import "./mod.ts" as it would in a clone. */
const ENTRY_FILES = Object.values(config.exports).map((
  file,
) => [file, `export * from "${pathToFileURL(ROOT + file)}";\n`]);
const PICTURE = /^!\[.*\]\((.+)\)\n+<!-- picture: (.+) -->$/gm;

/** Fails if an example does. Returns the page with its outputs as they are now, and its pictures, by path. */
export async function runExamples(path: string, text: string): Promise<Map<string, string>> {
  const { fences, prose } = parsePage(text);
  const files = fences.flatMap(({ mark, body }) =>
    mark?.name === "file" ? [[mark.argument, `${body.join("\n")}\n`]] : []
  );
  const lines = text.split("\n");
  const current = new Map<string, string>();
  await inFolder(Object.fromEntries([...ENTRY_FILES, ...files]), async (folder) => {
    await cp(`${ROOT}e2e/docs/project`, folder, { recursive: true });
    await cp(`${ROOT}examples`, `${folder}/examples`, { recursive: true });
    await runModules(fences.filter(({ language, mark }) => language === "ts" && !mark), folder, path);
    let growth = 0;
    await using _server = await serverOf(fences, folder);
    for (const fence of fences.filter(({ mark }) => mark?.name !== "serves")) {
      const body = await runFence(fence, folder, `${path}:${fence.start + 1}`);
      const indented = body.map((line) => line && fence.indent + line);
      lines.splice(fence.start + 1 + growth, fence.body.length, ...indented);
      growth += body.length - fence.body.length;
    }
    for (const [, picture, command] of prose.matchAll(PICTURE)) {
      const { stdout, stderr } = await bash(command, folder);
      assertEquals(stderr, "", command);
      current.set(new URL(picture, `file:///${path}`).pathname.slice(1), stdout);
    }
  });
  return current.set(path, lines.join("\n"));
}

/** By a page's folder: the shell lines that point its commands at its own server. */
const servedPreludes = new Map<string, string>();

async function serverOf(fences: Fence[], folder: string): Promise<AsyncDisposable | undefined> {
  const command = fences.find(({ mark }) => mark?.name === "serves")?.body[0];
  if (command === undefined) return;
  const [kubectl, helm] = [await findClient("kubectl"), await findClient("helm")];
  const { env, kubeconfig, stop } = await startServed({
    args: command.replace(/ --kubeconfig \S+/, "").split(" ").slice(2),
  });
  const settings = Object.entries(env).map(([name, value]) => `${name}='${value}'`).join(" ");
  servedPreludes.set(
    folder,
    `export KUBECONFIG='${kubeconfig}'
kubectl() { ${settings} '${kubectl}' "$@"; }
helm() { ${settings} '${helm}' "$@"; }`,
  );
  return { [Symbol.asyncDispose]: stop };
}

/** Returns the lines that the fence should hold. */
async function runFence({ language, body, mark }: Fence, folder: string, where: string): Promise<string[]> {
  const code = body.join("\n");
  if (mark?.name === "from") return Deno.readTextFileSync(ROOT + mark.argument).trimEnd().split("\n");
  if (mark?.name === "needs" && (await bash(`command -v ${mark.argument}`, folder)).code !== 0) {
    console.warn(`${where}: not run, as ${mark.argument} is not installed`);
  } else if (mark?.name === "not run") {
    for (const [, task] of code.matchAll(/deno task ([\w:]+)/g)) {
      assert(task in config.tasks, `${where}: deno.json has no task ${task}`);
    }
  } else if (language === "console") return await transcript(body, folder, where);
  else if (language === "sh" && mark?.name === "script") {
    const stdin = `set -e\n${mark.argument}\n${code}\n`;
    succeeds(await podlab(["run", "-"], { cwd: folder, stdin }), where);
  } else if (language === "sh") succeeds(await bash(`set -eo pipefail\n${code}`, folder), where);
  return body;
}

function succeeds({ code, stdout, stderr }: Outcome, where: string): void {
  assert(code === 0, `${where}: the example exits with ${code}\n${stdout}${stderr}`);
}

async function transcript(body: string[], folder: string, where: string): Promise<string[]> {
  const commands = body.filter((line) => line.startsWith("$ "));
  assert(commands.length > 0, `${where}: a console fence needs a line that starts with "$ "`);
  const lines: string[] = [];
  for (const command of commands) {
    const { code, stdout } = await bash(`exec 2>&1\n${command.slice(2)}`, folder);
    // 1 is a finding. Anything higher is bad usage, which an update must not bless.
    assert(code <= 1, `${where}: ${command} exits with ${code}\n${stdout}`);
    lines.push(command, ...stdout ? stdout.trimEnd().split("\n") : []);
  }
  return lines;
}

/** Types are checked for a whole page at once, since each check reads the whole library. */
async function runModules(fences: Fence[], folder: string, path: string): Promise<void> {
  const run = (...args: string[]): Promise<Outcome> => deno(args, { cwd: folder });
  const nameOf = ({ start }: Fence): string => `line-${start + 1}.ts`;
  for (const fence of fences) {
    await Deno.writeTextFile(`${folder}/${nameOf(fence)}`, fence.body.join("\n"));
    succeeds(await run("run", ...CONFIG, nameOf(fence)), `${path}:${fence.start + 1}`);
  }
  if (fences.length > 0) succeeds(await run("check", ...CONFIG, ...fences.map(nameOf)), path);
}

function bash(script: string, cwd: string): Promise<Outcome> {
  return execute("bash", ["-c", [PRELUDE, servedPreludes.get(cwd), script].join("\n")], {
    cwd,
    env: { DENO: Deno.execPath(), ROOT },
  });
}
