/** Compares Podlab's run of a script with the real one. It needs no permission. */
import { maskOutput } from "./mask.ts";
import { runInPodlab } from "./model.ts";
import { commandsOf, type Script, type Transcript } from "./script.ts";

/** One message for each command whose output or exit code differs. */
export function compareScript(script: Script, real: Transcript): string[] {
  return compareTranscripts(script, real, runInPodlab(script, real));
}

export function compareTranscripts(script: Script, real: Transcript, model: Transcript): string[] {
  const [realLines, modelLines] = [real, model].map((transcript) => linesOf(script, transcript));
  return commandsOf(script).flatMap((command, index) => {
    const [wanted, got] = [realLines[index], modelLines[index]];
    if (wanted.join("\n") === got.join("\n")) return [];
    const marked = (lines: string[], others: string[], sign: string): string[] =>
      lines.filter((line, at) => line !== others[at]).map((line) => `${sign} ${line}`);
    const heading = `${script.name}, command ${index + 1} (- Kubernetes, + Podlab)\n$ ${
      command.split("\n")[0]
    }`;
    return [[heading, ...marked(wanted, got, "-"), ...marked(got, wanted, "+")].join("\n")];
  });
}

function linesOf(script: Script, transcript: Transcript): string[][] {
  const aliases = new Map(Object.entries(transcript.aliases));
  return commandsOf(script).map((command, index) => {
    const { output, code } = transcript.results[index];
    return [`(exit code ${code})`, ...maskOutput(command, output, aliases)];
  });
}
