/** What the programs that people make load with would use. Nothing is run. */
import type { Container } from "../../api/types.ts";
import { InputError } from "../../base/errors.ts";
import { programOf, runsScript, SECONDS_IN } from "../../kubelet/commands.ts";
import { IDLE, type Usage } from "../../kubelet/load.ts";

/** What a container would use if nothing held it back. */
export type Demand = Usage;

export const NO_DEMAND: Demand = IDLE;

export function addDemands(a: Demand, b: Demand): Demand {
  return {
    cpu: a.cpu + b.cpu,
    memory: a.memory + b.memory,
    ephemeralStorage: a.ephemeralStorage + b.ephemeralStorage,
  };
}

export interface Program {
  name: string;
  demand: Demand;
  /** How long it runs, if it stops by itself. */
  seconds?: number;
}

/** The node's size, which stress-ng's `--cpu 0` and `--vm-bytes 80%` refer to. */
export type Machine = Demand;

const CORE = 1000;
const BUSY_LOOP = /^while (true|:) ?; ?do (true|:) ?; ?done$/;
const SPINNER =
  /^(yes( .*)?|(md5|sha\d+)sum \/dev\/(zero|u?random)|dd if=\/dev\/(zero|u?random) of=\/dev\/null( bs=\w+)?)$/;

/** The words that a command comes down to, without `sh -c`, `nohup`, a folder, `>/dev/null` or `&`. */
export function plainCommand(command: string[]): string[] {
  const words = runsScript(command)
    ? (command[2] ?? "").replace(/[12&]?> ?(\/dev\/null|&[12])/g, "").trim().replace(/&$/, "").trim().split(
      /\s+/,
    )
    : command;
  const [program, ...args] = ["nohup", "exec"].includes(words[0]) ? words.slice(1) : words;
  return [programOf(program), ...args];
}

/** A container's command, if that makes load. An image named after stress is taken to start it. */
export function loadCommandOf({ command, args, image = "" }: Container): string[] | undefined {
  if (command === undefined && args === undefined) return undefined;
  const entrypoint = args?.[0]?.startsWith("-")
    ? /(?:^|\/)(stress(?:-ng)?)(?:[:@]|$)/.exec(image)?.slice(1)
    : [];
  const words = plainCommand([...command ?? entrypoint ?? [], ...args ?? []]);
  return isStress(words) || spins(words) ? words : undefined;
}

const isStress = ([name]: string[]): boolean => name === "stress" || name === "stress-ng";
const spins = (words: string[]): boolean => SPINNER.test(words.join(" ")) || BUSY_LOOP.test(words.join(" "));

/** Undefined for a program that makes no known load. Throws an InputError for a value that stress would refuse. */
export function readProgram(words: string[], machine: Machine): Program | undefined {
  if (isStress(words)) return readStress(words, machine);
  if (!spins(words)) return undefined;
  return { name: words[0] === "while" ? "sh" : words[0], demand: { ...NO_DEMAND, cpu: CORE } };
}

/** Short options, and those of the vish/stress image that Kubernetes' documentation uses. */
const OPTION_NAMES = new Map(
  Object.entries({ c: "cpu", cpus: "cpu", m: "vm", d: "hdd", t: "timeout", l: "cpu-load" }),
);
const BYTES = { "": 1, b: 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 };

function readOptions(args: string[]): Map<string, string> {
  const options = new Map<string, string>();
  args.forEach((arg, i) => {
    const [, name, attached] = /^-([a-z])(\d.*)$/.exec(arg) ?? /^--?([a-z-]+)(?:=(.*))?$/.exec(arg) ?? [];
    if (name) options.set(OPTION_NAMES.get(name) ?? name, attached ?? args[i + 1] ?? "");
  });
  return options;
}

function readStress([name, ...args]: string[], machine: Machine): Program {
  const options = readOptions(args);
  const isNg = name === "stress-ng";
  const value = (option: string, units: Record<string, number> = { "": 1 }): number | undefined => {
    const text = options.get(option);
    if (text === undefined) return undefined;
    const [, digits, unit] = /^(\d{1,12}(?:\.\d+)?)([a-z%]?)i?b?$/.exec(text.toLowerCase()) ?? [];
    if (digits !== undefined && unit in units) return Number(digits) * units[unit];
    throw new InputError(
      `${name}: cannot read ${JSON.stringify(text.slice(0, 40))} as the value of --${option}`,
    );
  };
  const workers = (option: string): number => {
    const count = value(option);
    return isNg && count === 0 ? Math.ceil(machine.cpu / CORE) : count ?? 0;
  };
  // stress gives each worker the size; stress-ng divides it among them.
  const bytes = (option: string, fallback: number, whole: number): number => {
    const size = value(`${option}-bytes`, isNg ? { ...BYTES, "%": whole / 100 } : BYTES) ?? fallback;
    return Math.floor(size * (isNg ? Math.min(1, workers(option)) : workers(option)));
  };
  const cores = workers("cpu") * (value("cpu-load") ?? 100) / 100 +
    (options.has("vm-hang") ? 0 : workers("vm"));
  return {
    name,
    seconds: value("timeout", SECONDS_IN) || undefined,
    demand: {
      cpu: Math.round(cores * CORE),
      memory: bytes("vm", 256 * BYTES.m, machine.memory) + (value("mem-total", BYTES) ?? 0),
      ephemeralStorage: bytes("hdd", BYTES.g, machine.ephemeralStorage),
    },
  };
}
