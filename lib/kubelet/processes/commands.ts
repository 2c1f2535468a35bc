/** The commands that Podlab understands in a container, as BusyBox has them. Nothing is run. */
import { own } from "../../base/records.ts";
import { unescape } from "../../manifest/script/escapes.ts";
import { IDLE, type Usage } from "../load.ts";
import type { Box } from "./box.ts";
import { CORE, readStress, SECONDS_IN } from "./stress.ts";

export interface Outcome {
  code?: number;
  out?: string;
  err?: string;
  /** How long it takes. */
  seconds?: number;
  /** What it would use meanwhile, if nothing held it back. */
  demand?: Usage;
}

/** A box whose paths may be relative. Gives undefined for a use that Podlab does not know. */
type Command = (args: string[], box: Box) => Outcome | undefined;

export const SPINNING: Outcome = { seconds: Infinity, demand: { ...IDLE, cpu: CORE } };

const isOption = (arg: string): boolean => arg.startsWith("-");
const isEndless = (path: string | undefined): boolean => /^\/dev\/(zero|u?random)$/.test(path ?? "");
const hashing: Command = (args) => args.length === 1 && isEndless(args[0]) ? SPINNING : undefined;

const COMMANDS: Record<string, Command> = {
  true: () => ({}),
  ":": () => ({}),
  mkdir(paths, box) {
    for (const path of paths) {
      if (!isOption(path) && box.read(path) === null) box.write(path, { bytes: 0, isFolder: true });
    }
    return {};
  },
  false: () => ({ code: 1 }),
  sleep,
  tail: (args) => /^-[fF] \/dev\/null$/.test(args.join(" ")) ? { seconds: Infinity } : undefined,
  echo,
  printenv: ([name, ...rest], box) =>
    rest.length > 0 || box.variable(name) === undefined ? undefined : { out: `${box.variable(name)}\n` },
  touch(paths, box) {
    if (paths.some(isOption)) return;
    for (const path of paths) box.write(path, box.read(path) ?? { bytes: 0, text: "" });
    return {};
  },
  rm,
  cat: (paths, box) =>
    eachFile(paths, box, (path) => `cat: can't open '${path}'`, (path) => box.read(path)!.text),
  ls: (paths, box) => eachFile(paths, box, (path) => `ls: ${path}`, (path) => `${path}\n`),
  grep,
  test,
  "[": (args, box) => args.at(-1) === "]" ? test(args.slice(0, -1), box) : undefined,
  dd,
  fallocate,
  yes: () => SPINNING,
  ...Object.fromEntries(["md5", "sha1", "sha256", "sha512"].map((hash) => [`${hash}sum`, hashing])),
  stress: (args, box) => readStress("stress", args, box.machine),
  "stress-ng": (args, box) => readStress("stress-ng", args, box.machine),
  pkill: (args, box) => kill(args, box, !args.includes("-x")),
  killall: (args, box) => kill(args, box, false),
};

export function outcomeOf(name: string, args: string[], box: Box): Outcome | undefined {
  return own(COMMANDS, name)?.(args, box);
}

function sleep([time, ...rest]: string[]): Outcome | undefined {
  if (time === "infinity" || time === "inf") return { seconds: Infinity };
  const duration = rest.length === 0 && /^(\d+(?:\.\d+)?)([smhd]?)$/.exec(time);
  return duration ? { seconds: Number(duration[1]) * SECONDS_IN[duration[2]] } : undefined;
}

function echo(args: string[]): Outcome {
  const option = /^-[ne]+$/.test(args[0]) ? args[0] : "";
  const text = args.slice(option ? 1 : 0).join(" ");
  return { out: (option.includes("e") ? unescape(text, "echo") : text) + (option.includes("n") ? "" : "\n") };
}

/** Gathers what `show` gives for the files that exist, and a complaint for each of the others. */
function eachFile(
  paths: string[],
  box: Box,
  complaint: (path: string) => string,
  show: (path: string) => string | undefined,
): Outcome | undefined {
  const total = { code: 0, out: "", err: "" };
  if (paths.length === 0 || paths.some((path) => isOption(path) || box.read(path) === undefined)) return;
  for (const path of paths) {
    const shown = box.read(path) ? show(path) : "";
    if (shown === undefined) return;
    total.out += shown;
    if (box.read(path)) continue;
    total.code = 1;
    total.err += `${complaint(path)}: No such file or directory\n`;
  }
  return total;
}

function rm(args: string[], box: Box): Outcome {
  const isForced = args.some((arg) => isOption(arg) && arg.includes("f"));
  const paths = args.filter((arg) => !isOption(arg));
  const missing = isForced ? [] : paths.filter((path) => box.read(path) === null);
  for (const path of paths) box.write(path, null);
  const err = missing.map((path) => `rm: can't remove '${path}': No such file or directory\n`).join("");
  return { code: err ? 1 : 0, err };
}

/** Only patterns that cannot take long to match. */
function grep(args: string[], box: Box): Outcome | undefined {
  const option = /^-[Hq]$/.test(args[0]) ? args[0] : "";
  const [pattern, ...paths] = args.slice(option ? 1 : 0);
  if (!/^\^?[\w .]+$/.test(pattern ?? "")) return;
  const label = (path: string): string => option === "-H" || paths.length > 1 ? `${path}:` : "";
  const matches = (path: string): string | undefined =>
    box.read(path)!.text?.split("\n").filter((line) => new RegExp(pattern).test(line))
      .map((line) => `${label(path)}${line}\n`).join("");
  const found = eachFile(paths, box, (path) => `grep: ${path}`, matches);
  return found && { ...found, code: found.err ? 2 : found.out ? 0 : 1, ...option === "-q" && { out: "" } };
}

function test(args: string[], box: Box): Outcome | undefined {
  const isNegated = args[0] === "!";
  const [operator, path, ...rest] = args.slice(isNegated ? 1 : 0);
  const file = /^-[efs]$/.test(operator) && path && rest.length === 0 ? box.read(path) : undefined;
  if (file === undefined) return;
  const holds = file !== null && (operator !== "-s" || file.bytes > 0);
  return { code: holds === isNegated ? 1 : 0 };
}

const DD_UNITS: Record<string, number> = {
  "": 1,
  ...{ k: 2 ** 10, K: 2 ** 10, M: 2 ** 20, G: 2 ** 30 },
  ...{ kB: 1e3, MB: 1e6, GB: 1e9 },
};

/** NaN for what is no size. */
function ddSize(text = ""): number {
  const [, digits, unit] = /^(\d+)(\w*)$/.exec(text) ?? [];
  return Number(digits) * (own(DD_UNITS, unit) ?? NaN);
}

function dd(args: string[], box: Box): Outcome | undefined {
  const operands = new Map(args.map((arg) => arg.split("=", 2) as [string, string]));
  const size = (name: string, fallback: number): number =>
    operands.has(name) ? ddSize(operands.get(name)) : fallback;
  const [block, count, target] = [size("bs", 512), size("count", Infinity), operands.get("of")];
  if (!isEndless(operands.get("if")) || !target || Number.isNaN(block * count)) return;
  const err = `${count}+0 records in\n${count}+0 records out\n`;
  if (target === "/dev/null") {
    // It holds one block in memory, which is a common way to provoke an OOM kill.
    const demand = { ...SPINNING.demand!, memory: block < 2 ** 20 ? 0 : block };
    return count === Infinity ? { ...SPINNING, demand } : { seconds: 1, demand, err };
  }
  const room = box.room(target);
  const bytes = Math.min(block * count, room.bytes);
  // Huge pages cannot be written to as a stream.
  if (bytes === Infinity || room.page) return;
  box.write(target, { bytes });
  // A write that passes the memory limit does not return before the kernel kills the writer.
  const seconds = bytes > room.fatal ? 1 : 0;
  if (bytes === block * count) return { err, seconds };
  const whole = Math.floor(bytes / block);
  const records = `${whole + 1}+0 records in\n${whole}+${Number(bytes > whole * block)} records out\n`;
  return { code: 1, seconds, err: `dd: error writing '${target}': No space left on device\n${records}` };
}

function fallocate([option, size, path, ...rest]: string[], box: Box): Outcome | undefined {
  const bytes = ddSize(size);
  if (option !== "-l" || !path || rest.length > 0 || Number.isNaN(bytes)) return;
  const room = box.room(path);
  if (bytes > room.bytes) {
    // It keeps the huge pages that it got.
    if (room.page) box.write(path, { bytes: room.bytes });
    return { code: 1, err: `fallocate: fallocate '${path}': No space left on device\n` };
  }
  const page = room.page ?? 1;
  box.write(path, { bytes: Math.max(Math.ceil(bytes / page) * page, box.read(path)?.bytes ?? 0) });
  return { seconds: bytes > room.fatal ? 1 : 0 };
}

/** pkill takes any part of a name, and killall the whole. */
function kill(args: string[], box: Box, takesPart: boolean): Outcome | undefined {
  const names = args.filter((arg) => !/^-(f|x|2|9|15|(SIG)?(INT|KILL|TERM))$/.test(arg));
  if (names.length === 0 || names.some(isOption)) return;
  const found = box.kill((name) => names.some((given) => takesPart ? name.includes(given) : name === given));
  if (found !== false) return found && {};
  return { code: 1, err: takesPart ? "" : names.map((name) => `${name}: no process found\n`).join("") };
}
