/** Runs `podlab` commands for a client, as a script would. The server's own files are out of their reach. */
import { InputError } from "../../base/errors.ts";
import { isRecord, own } from "../../base/records.ts";
import type { Files } from "../../kubectl/framework/command.ts";
import { createSession, runScript } from "../../shell/session.ts";
import type { World } from "../../world/world.ts";
import { denial } from "./guards.ts";
import { MAX_COMMAND_BYTES, type Output, type SentCommand, type SentResult } from "./wire.ts";

const INSIDE_PODLAB = ["why", "capacity", "map", "plot", "load", "metric", "fail", "recover"];

export async function answerCommand(world: World, request: Request): Promise<Response> {
  if (request.method !== "POST") return denial(405, "MethodNotAllowed", "a command is sent with POST");
  if (!(Number(request.headers.get("Content-Length") ?? Infinity) <= MAX_COMMAND_BYTES)) {
    return denial(413, "RequestEntityTooLarge", "a command needs a Content-Length of 3 MiB at most");
  }
  const command = await request.json().catch(() => undefined);
  if (!isCommand(command)) return denial(400, "BadRequest", "the body is no command that this Podlab knows");
  return Response.json(runCommand(world, command));
}

function isCommand(value: unknown): value is SentCommand {
  if (!isRecord(value)) return false;
  const { name, words, namespace, files, stdin = "" } = value;
  return (name === "sleep" || INSIDE_PODLAB.includes(name as string)) &&
    Array.isArray(words) && [...words, namespace, stdin].every((word) => typeof word === "string") &&
    isRecord(files) &&
    Object.values(files).every((file) => isRecord(file) && typeof (file.text ?? file.error) === "string");
}

function runCommand(world: World, { name, words, namespace, files, stdin }: SentCommand): SentResult {
  const session = { ...createSession(world, sentFiles(files)), namespace };
  const output: Output[] = [];
  // As variables, the words are never parsed.
  const values = words.map((word, place) => (session.variables.set(`w${place}`, word), `"$w${place}"`));
  session.variables.set("input", stdin ?? "");
  const program = name === "sleep"
    ? name
    : `${stdin === undefined ? "" : 'printf %s "$input" | '}podlab ${name}`;
  const code = runScript(session, [program, ...values].join(" "), {
    out: (text, colour) => output.push({ stream: "out", text, colour }),
    err: (text) => output.push({ stream: "err", text: text.replace(/^line 1: /, "") }),
  });
  return { output, code };
}

function sentFiles(files: SentCommand["files"]): Files {
  return {
    read(path: string): string {
      const { text, error = `${path} was not sent with the command` } = own(files, path) ?? {};
      if (text === undefined) throw new InputError(error);
      return text;
    },
    write(path: string): never {
      throw new InputError("a served cluster writes no files", { file: path });
    },
    list: () => undefined,
  };
}
