/** No process ever runs, but some commands say plainly how long they take and how they end. */

export interface Outcome {
  seconds: number;
  exitCode: number;
}

const SHELLS = ["sh", "bash", "ash", "dash"];
export const SECONDS_IN: Record<string, number> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };

export const programOf = (word = ""): string => word.slice(word.lastIndexOf("/") + 1);

/** Whether the command is `sh -c`, or the like in another shell. */
export const runsScript = (words: string[]): boolean =>
  SHELLS.includes(programOf(words[0])) && words[1] === "-c";

/** Knows `sleep`, `exit`, `true`, `false` and `echo`, alone or in a list under `sh -c`. */
export function outcomeOf(words: string[]): Outcome | undefined {
  return runsScript(words) && words.length > 2 ? scriptOutcome(words[2]) : simpleOutcome(words);
}

function scriptOutcome(script: string): Outcome | undefined {
  const total = { seconds: 0, exitCode: 0 };
  // Quoted text is one word, whatever is in it.
  const unquoted = script.replace(/'[^']*'|"[^"`$]*"/g, "text");
  for (const list of unquoted.split(/[;\n]/).filter((each) => each.trim() !== "")) {
    for (const command of list.split("&&")) {
      const words = command.trim().split(/\s+/);
      const outcome = /[|&`(<]/.test(command) ? undefined : simpleOutcome(words);
      if (outcome === undefined) return undefined;
      total.seconds += outcome.seconds;
      total.exitCode = outcome.exitCode;
      if (words[0] === "exit") return total;
      if (outcome.exitCode !== 0) break;
    }
  }
  return total;
}

function simpleOutcome([first, ...args]: string[]): Outcome | undefined {
  const program = programOf(first);
  if (program === "true" || program === "echo") return { seconds: 0, exitCode: 0 };
  if (program === "false") return { seconds: 0, exitCode: 1 };
  if (args.length !== 1) return undefined;
  if (program === "exit" && /^\d{1,9}$/.test(args[0])) return { seconds: 0, exitCode: Number(args[0]) % 256 };
  const duration = program === "sleep" && /^(\d+(?:\.\d+)?)([smhd]?)$/.exec(args[0]);
  return duration ? { seconds: Number(duration[1]) * SECONDS_IN[duration[2]], exitCode: 0 } : undefined;
}
