/** From arguments to an exit code. */
import { errorLines } from "../base/error_lines.ts";
import { PodlabError } from "../base/errors.ts";
import { closest } from "../base/text.ts";
import { escaping, UsageError } from "../kubectl/framework/command.ts";
import { parseFlags } from "../kubectl/framework/flags.ts";
import {
  ciFormat,
  KUBECONFIG_FLAG,
  PROJECT_FILE,
  PROJECT_FLAGS,
  REPORT_FLAG,
} from "../shell/podlab/options.ts";
import { helpFor, overview, VERSION } from "./help.ts";
import { codeOf, host, isNotPermitted } from "./host.ts";
import type { Project } from "./project.ts";
import { COMMON_FLAGS, type Subcommand, SUBCOMMANDS } from "./subcommands.ts";
import { EXIT_BAD_INPUT, type Invocation, openTerminal, type Terminal } from "./terminal.ts";

export async function runProcess(): Promise<never> {
  return host.exit(await main(host.args));
}

async function main(words: string[]): Promise<number> {
  const terminal = openTerminal();
  const failPage = words.some((word) => word.startsWith("--html")) ? await claimPage(words) : undefined;
  try {
    return await start(words, terminal);
  } catch (error) {
    failPage?.(`error: ${error instanceof Error ? error.message : error}`);
    if (!(error instanceof PodlabError || isNotPermitted(error))) throw error;
    escaping(terminal).err(`error: ${errorLines(error).join("\n")}\n`);
    return EXIT_BAD_INPUT;
  } finally {
    terminal.rest();
  }
}

async function claimPage(words: string[]): Promise<((error: string) => void) | undefined> {
  const { disk } = await import("./disk.ts");
  return (await import("../shell/podlab/failure_page.ts")).claimPage(disk, words);
}

async function start(words: string[], terminal: Terminal): Promise<number> {
  const answer = (text: string): number => (terminal.out(text), 0);
  // Flags may come before the subcommand, so finding it takes a first pass with all of them.
  const allFlags = [...COMMON_FLAGS, ...SUBCOMMANDS.flatMap(({ flags }) => flags)];
  const { args: [name, topic], flags: given } = parseFlags(words, allFlags);
  if (given.boolean("version") || name === "version") return answer(VERSION);
  if (name === "help") return answer(topic === undefined ? overview() : helpFor(findSubcommand(topic)));
  if (name === undefined) {
    if (given.boolean("help")) return answer(overview());
    terminal.err(overview());
    return EXIT_BAD_INPUT;
  }
  const subcommand = findSubcommand(name);
  const { args, rest, flags } = parseFlags(words, [...COMMON_FLAGS, ...subcommand.flags]);
  if (flags.boolean("help")) return answer(helpFor(subcommand));
  if (flags.has("rules") && !subcommand.flags.includes(PROJECT_FLAGS[0])) {
    throw new UsageError(`podlab ${name} takes no --rules: they apply only where manifests are checked`);
  }
  const namespace = flags.string("namespace") || "default";
  const invocation = { args: [...args.slice(1), ...rest], flags, namespace, terminal };
  if (subcommand.flags.includes(KUBECONFIG_FLAG) && (flags.has("kubeconfig") || !flags.has("filename"))) {
    const { runServed, servedAccess } = await import("./served.ts");
    const access = servedAccess(invocation, name);
    if (access) return runServed(access, subcommand, invocation);
  }
  const project = subcommand.flags.includes(PROJECT_FLAGS[0]) && await findProject(subcommand, invocation);
  const { run } = await subcommand.code();
  if (!project) return run(invocation);
  try {
    return await run({
      ...invocation,
      flags: project.flags,
      namespace: project.flags.string("namespace") || "default",
    });
  } catch (error) {
    throw project.blame(error);
  }
}

async function findProject(subcommand: Subcommand, invocation: Invocation): Promise<Project | undefined> {
  const { flags } = invocation;
  if (!flags.has("project") && (flags.boolean("no-project") || !isHere(PROJECT_FILE))) return undefined;
  const [{ disk }, { withProject }] = await Promise.all([import("./disk.ts"), import("./project.ts")]);
  try {
    return withProject(disk, subcommand, invocation);
  } catch (error) {
    const format = subcommand.flags.includes(REPORT_FLAG) && ciFormat(flags);
    if (format && error instanceof PodlabError) {
      const { printError } = await import("../shell/podlab/ci_output.ts");
      printError(escaping(invocation.terminal), subcommand.name, format, error);
    }
    throw error;
  }
}

/** A command that may read only its input, or only stdin, must not start to ask for more. */
function isHere(path: string): boolean {
  if (globalThis.Deno && Deno.permissions.querySync({ name: "read", path }).state !== "granted") return false;
  try {
    host.statSync(path);
    return true;
  } catch (error) {
    // One that cannot be read is reported, since the check would differ without it.
    return codeOf(error) !== "ENOENT";
  }
}

function findSubcommand(name: string): Subcommand {
  const found = SUBCOMMANDS.find((subcommand) => subcommand.name === name);
  if (found) return found;
  const guess = closest(name, SUBCOMMANDS.map((subcommand) => subcommand.name));
  const advice = guess ? `did you mean "${guess}"?` : '"podlab --help" lists the commands';
  throw new UsageError(`unknown command "${name}" for "podlab"; ${advice}`);
}
