/** What a process can see and change in its container. */
import type { Usage } from "../load.ts";

/** Linux takes no longer argument or variable. Podlab follows no longer text, in a file either. */
export const LONGEST_TEXT = 131_072;

export interface File {
  bytes: number;
  /** Undefined where only the size is known. */
  text?: string;
  isFolder?: boolean;
  /** For a file in memory, the container that wrote it, for as long as that runs. */
  chargedTo?: string;
}

/** A getter gives undefined for what only the image could tell. Paths are absolute. */
export interface Box {
  readonly now: number;
  /** The node's size. */
  readonly machine: Usage;
  variable(name: string): string | undefined;
  /** Null when there is no such file. */
  read(path: string): File | null | undefined;
  /** Null removes the file. */
  write(path: string, file: File | null): void;
  /** The most that a file there could hold, and the size past which it would exceed the writer's memory limit. `page` is the size of a huge one. */
  room(path: string): { bytes: number; fatal: number; page?: number };
  /** How often a file of the pod has appeared or gone. */
  changes(): number;
  /** Ends the running commands whose name matches, and says whether there were any. */
  kill(matches: (name: string) => boolean): boolean | undefined;
}

/** `path` without `.`, `..` or doubled slashes. */
export function resolvePath(directory: string, path: string): string {
  const parts: string[] = [];
  for (const part of (path.startsWith("/") ? path : `${directory}/${path}`).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

export function textFile(text: string): File {
  return { bytes: new TextEncoder().encode(text).length, text };
}
