/** What `stress` and `stress-ng` would use. */
import { InputError } from "../../base/errors.ts";
import type { Usage } from "../load.ts";

export const CORE = 1000;
export const SECONDS_IN: Record<string, number> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };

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

/**
 * `machine` is what stress-ng's `--cpu 0` and `--vm-bytes 80%` refer to. Memory that swings, as it does without
 * `--vm-hang`, counts at its peak. Throws an InputError for a value that stress would refuse.
 */
export function readStress(name: string, args: string[], machine: Usage): { seconds: number; demand: Usage } {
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
    seconds: value("timeout", SECONDS_IN) || Infinity,
    demand: {
      cpu: Math.round(cores * CORE),
      memory: bytes("vm", 256 * BYTES.m, machine.memory) + (value("mem-total", BYTES) ?? 0),
      ephemeralStorage: bytes("hdd", BYTES.g, machine.ephemeralStorage),
      pids: workers("cpu") + workers("vm") + workers("hdd"),
    },
  };
}
