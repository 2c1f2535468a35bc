/** Points a command's input and output at files, heredocs and each other. */
import { InputError } from "../../base/errors.ts";
import type { Files, Io } from "../../kubectl/framework/command.ts";
import { readIfThere } from "../../kubectl/framework/files.ts";
import type { Streams } from "../programs.ts";
import { append, expandText, expandWords, type Scope } from "./expand.ts";
import type { Redirect } from "../../manifest/script/syntax.ts";

type Write = Io["out"];

/** Changes `streams` in place, so that a failure is reported where the redirections before it point. */
export function applyRedirect(
  scope: Scope,
  streams: Streams,
  { stream, operator, target, line }: Redirect,
  file: string | undefined,
  closers: (() => void)[],
): void {
  if (operator === "<<" || operator === "<<<") {
    streams.input = {
      text: expandText(scope, target) + (operator === "<<<" ? "\n" : ""),
      origin: { file, line },
    };
    return;
  }
  const paths = expandWords(scope, [target]);
  if (paths.length !== 1) throw new InputError("ambiguous redirect");
  const [path] = paths;
  const { files } = scope.session;
  if (operator === "<") {
    streams.input = { text: path === "/dev/null" ? "" : files.read(path), origin: { file: path, line: 1 } };
    return;
  }
  const device = deviceOf(streams, operator === ">&" ? `&${path}` : path);
  if (!device && operator === ">&") throw new InputError(`>&${path} is not supported: use >&1 or >&2`);
  streams[stream === 1 ? "out" : "err"] = device ?? openFile(files, path, operator === ">>", closers);
}

function deviceOf({ out, err }: Streams, name: string): Write | undefined {
  if (name === "&1" || name === "/dev/stdout") return out;
  if (name === "&2" || name === "/dev/stderr") return err;
  return name === "/dev/null" ? () => {} : undefined;
}

/** Gathers text until the command ends. What a background job writes later goes to the file at once. */
function openFile(files: Files, path: string, appends: boolean, closers: (() => void)[]): Write {
  let [pending, isClosed] = ["", false];
  const flush = (): void => {
    files.write(path, append(readIfThere(files, path) ?? "", pending));
    pending = "";
  };
  if (appends) flush();
  else files.write(path, "");
  closers.push(() => {
    isClosed = true;
    flush();
  });
  return (text) => {
    pending = append(pending, text);
    if (isClosed) flush();
  };
}
