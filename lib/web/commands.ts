/**
 * The commands are over a third of the script, so they are fetched in parts, on first use.
 * Each part imports the engine, which makes the bundler keep the engine in one piece.
 */
import { InputError } from "../base/errors.ts";
import type { Programs } from "../shell/programs.ts";
import { callsIn, type CallStart } from "../shell/script/calls.ts";
import { parse } from "../manifest/script/parse.ts";
import type { World } from "../world/world.ts";
import type { LateCode } from "./engine.ts";
import { PLAYGROUND_FILE } from "./protocol.ts";

export interface Part {
  kubectl?: string[];
  podlab?: string[];
  fetch(): Promise<{ PROGRAMS: Partial<Programs> }>;
}

/** With the verbs that each has. Any other verb fetches every command. */
export const PARTS: Part[] = [
  {
    kubectl: ["apply", "cordon", "delete", "get", "label", "patch", "replace", "scale", "taint", "uncordon"],
    fetch: () => import("./parts/everyday.ts"),
  },
  { kubectl: ["autoscale", "create", "run"], fetch: () => import("./parts/generators.ts") },
  {
    kubectl: ["drain", "exec", "logs", "rollout", "set", "top"],
    podlab: ["fail", "load", "plot", "recover"],
    fetch: () => import("./parts/operations.ts"),
  },
  { kubectl: ["describe", "explain"], fetch: () => import("./parts/describe.ts") },
  { podlab: ["capacity", "why"], fetch: () => import("./parts/why.ts") },
  { podlab: ["check"], fetch: () => import("./parts/check.ts") },
];

export function noPrograms(): Programs {
  return { kubectl: [], podlab: [], builtins: new Map() };
}

export const LATE_CODE: LateCode = {
  fetchCommandsFor,
  async complete(session, line): Promise<string[]> {
    await fetchEveryCommand(session.programs);
    return (await import("./parts/all.ts")).complete(session, line);
  },
  async plainCheck(): Promise<Programs> {
    return { ...noPrograms(), podlab: [(await import("./parts/playground.ts")).plainCheckCommand] };
  },
  async worldFrom(files, options): Promise<World> {
    const { takeIn, readPaths } = await import("./parts/playground.ts");
    return takeIn(readPaths(files, [PLAYGROUND_FILE], {}, false), options).world;
  },
};

async function fetchEveryCommand(programs: Programs): Promise<void> {
  Object.assign(programs, (await import("./parts/all.ts")).PROGRAMS);
}

export async function fetchCommandsFor(script: string, programs: Programs): Promise<void> {
  for (const [name, verb = ""] of callsOrNone(script)) {
    if (name === undefined) return fetchEveryCommand(programs);
    if (name !== "kubectl" && name !== "podlab") {
      programs.builtins = (await import("./parts/builtins.ts")).BUILTINS;
      continue;
    }
    const part = PARTS.find((each) => each[name]?.includes(verb));
    if (!part) return fetchEveryCommand(programs);
    const { PROGRAMS: fetched } = await part.fetch();
    programs[name] = [...new Set([...programs[name], ...fetched[name] ?? []])];
    programs.hints ??= fetched.hints;
  }
}

/** Running the script will report its syntax error. */
function callsOrNone(script: string): CallStart[] {
  try {
    return callsIn(parse(script));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
