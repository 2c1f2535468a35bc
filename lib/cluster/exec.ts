/** A command in a container. Nothing is run: a program that Podlab knows starts a load, or ends one. */
import type { ExecResult } from "../api/request.ts";
import type { Pod } from "../api/types.ts";
import { InputError } from "../base/errors.ts";
import { endProcesses, machineOf, startProcess } from "../world/metrics/demand.ts";
import { plainCommand, readProgram } from "../world/metrics/programs.ts";
import type { World } from "../world/world.ts";

export function exec(world: World, pod: Pod, container: string, command: string[]): ExecResult {
  const words = plainCommand(command);
  if (words[0] === "pkill" || words[0] === "killall") return kill(world, pod, container, words);
  const program = readProgram(words, machineOf(world, pod));
  if (program === undefined) {
    throw new InputError(
      `Podlab runs no programs, so it cannot run ${JSON.stringify(words.join(" ").slice(0, 60))}. ` +
        'It knows the load that "sha256sum /dev/zero", "yes" and "stress" make, and "pkill" ends it.',
    );
  }
  startProcess(world, pod, container, program);
  return { exitCode: 0, running: program };
}

/** pkill takes any part of a name, and killall the whole. */
function kill(world: World, pod: Pod, container: string, [killer, ...args]: string[]): ExecResult {
  const names = args.filter((arg) => !/^-(f|x|2|9|15|(SIG)?(INT|KILL|TERM))$/.test(arg));
  if (names.length === 0 || names.some((name) => name.startsWith("-"))) {
    throw new InputError(`Podlab supports only "${killer} [-9] NAME"`);
  }
  const matches = (name: string): boolean =>
    names.some((given) => killer === "pkill" && !args.includes("-x") ? name.includes(given) : name === given);
  if (endProcesses(world, pod, container, matches)) return { exitCode: 0 };
  const unknown = killer === "killall" ? names : [];
  return { exitCode: 1, stderr: unknown.map((name) => `${name}: no process found\n`).join("") };
}
