/** Finds the files in a folder, whatever its links do, and within bounds. */
import { InputError, orFault } from "../../base/errors.ts";
import { withCommas } from "../../base/text.ts";
import { MAX_FOLDER_DEPTH, MAX_FOLDER_ENTRIES } from "../../manifest/limits.ts";
import type { FileFacts, Files } from "./command.ts";

/** Which of a folder's entries are read. */
export type Choice = (name: string, isFolder: boolean, read: () => string) => boolean;

export function factsOf(files: Files, path: string): FileFacts {
  return files.stat?.(path) ?? { type: files.list(path) ? "folder" : "file", identity: path };
}

/** Whether reading `path` could wait for ever, or take what was meant for another reader. */
export function isSpecial(files: Files, path: string): boolean {
  const facts = orFault(() => files.stat?.(path));
  return !(facts instanceof InputError) && facts?.type === "special";
}

export interface Found {
  path: string;
  identity: string;
}

/**
 * The chosen files by name, with an error in the place of each entry that was chosen and cannot be read. A file or
 * folder that several links lead to comes once. Throws when the folder is past a bound.
 */
export function walk(
  files: Files,
  root: string,
  recursive: boolean,
  chooses: Choice,
): (Found | InputError)[] {
  const found: (Found | InputError)[] = [];
  const seen = new Set([factsOf(files, root).identity]);
  let entries = 0;
  const refuse = (fault: string): never => {
    throw new InputError(`${fault}; name the folders that hold the manifests`, { file: root });
  };
  const enter = (folder: string, depth: number): void => {
    if (depth > MAX_FOLDER_DEPTH) refuse(`its folders nest more than ${MAX_FOLDER_DEPTH} deep`);
    const names = orFault(() => files.list(folder) ?? []);
    if (names instanceof InputError) return void found.push(names);
    if ((entries += names.length) > MAX_FOLDER_ENTRIES) {
      refuse(`it holds more than ${withCommas(MAX_FOLDER_ENTRIES)} files and folders`);
    }
    for (const name of names.toSorted()) {
      const path = folder === "." ? name : `${folder.replace(/\/$/, "")}/${name}`;
      const entry = orFault(() => chosen(files, path, name, chooses));
      if (entry instanceof InputError) found.push(entry);
      else if (entry && !seen.has(entry.identity)) {
        seen.add(entry.identity);
        if (entry.type === "file") found.push({ path, identity: entry.identity });
        else if (recursive) enter(path, depth + 1);
      }
    }
  };
  enter(root, 0);
  return found;
}

function chosen(files: Files, path: string, name: string, chooses: Choice): FileFacts | undefined {
  const facts = orFault(() => factsOf(files, path));
  if (facts instanceof InputError) {
    // A link that leads nowhere hides nothing. What is forbidden may be a folder of manifests.
    const mayBeFolder = /permission denied/.test(facts.detail);
    if (chooses(name, mayBeFolder, () => files.read(path))) throw facts;
    return undefined;
  }
  const read = (): string => {
    if (facts.type === "file") return files.read(path);
    throw new InputError("cannot read it: it is a pipe, a socket or a device, not a file", { file: path });
  };
  if (!chooses(name, facts.type === "folder", read)) return undefined;
  if (facts.type === "special") read();
  return facts;
}
