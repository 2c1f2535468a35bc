/** Files that exist only in memory, for lessons, tests and the library. */
import { InputError } from "../base/errors.ts";
import type { Files } from "../kubectl/framework/command.ts";
import { factsOf } from "../kubectl/framework/walk.ts";

function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0) parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A folder exists as long as a file is in it. */
export function memoryFiles(initial: Record<string, string> = {}): Files {
  const texts = new Map(Object.entries(initial).map(([path, text]) => [normalizePath(path), text]));
  return {
    read(path: string): string {
      const text = texts.get(normalizePath(path));
      if (text === undefined) throw new InputError(`the path ${JSON.stringify(path)} does not exist`);
      return text;
    },
    write: (path, text) => void texts.set(normalizePath(path), text),
    list(path: string): string[] | undefined {
      const prefix = normalizePath(path).replace(/.$/, "$&/");
      const inside = [...texts.keys()].filter((name) => name.startsWith(prefix));
      if (inside.length === 0 && prefix !== "") return undefined;
      return [...new Set(inside.map((name) => name.slice(prefix.length).split("/")[0]))].sort();
    },
  };
}

/** Writes go to `top`. What it lacks is read from `under`. */
export function layeredFiles(top: Files, under: Files): Files {
  const isOnTop = (path: string): boolean =>
    top.list(`${path}/..`)?.includes(normalizePath(path).split("/").at(-1)!) ?? false;
  return {
    read: (path) => (isOnTop(path) ? top : under).read(path),
    stat: (path) => factsOf(isOnTop(path) || top.list(path) ? top : under, path),
    write: (path, text) => top.write(path, text),
    list(path: string): string[] | undefined {
      const upper = top.list(path);
      if (upper) return [...new Set([...upper, ...under.list(path) ?? []])].sort();
      return isOnTop(path) ? undefined : under.list(path);
    },
  };
}
