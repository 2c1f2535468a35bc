/** Reads manifests from files, folders and standard input. */
import { InputError } from "../../base/errors.ts";
import { type Manifests, readDocuments } from "../../manifest/documents.ts";
import type { Files, Io } from "./command.ts";

/** Which of a folder's entries are read. */
type Choice = (name: string, isFolder: boolean, read: () => string) => boolean;

const asKubectl: Choice = (name, isFolder) => isFolder || /\.(json|yaml|yml)$/.test(name);

/** Hidden entries, and the settings of Kustomize and Helm, hold no objects for a cluster. */
const NO_MANIFEST = /^\.|^(kustomization|Chart)\.ya?ml$|^values\.schema\.json$/;
const VALUES_NAME = /^values([.-].+)?\.ya?ml$/;

/** For a project's folder, which holds more than manifests. */
export const asProject: Choice = (name, isFolder, read) => {
  if (NO_MANIFEST.test(name)) return false;
  // A manifest may have such a name too, as values-api.yaml.
  if (VALUES_NAME.test(name)) return /^["']?apiVersion\b/m.test(read());
  return asKubectl(name.toLowerCase(), isFolder, read);
};

/** Links can make a folder hold itself. */
const MAX_FOLDER_DEPTH = 32;

/** Reads what `-f` names. A folder gives its .json, .yaml and .yml files by name, and `-` is standard input. */
export function readPaths(
  files: Files,
  paths: string[],
  io: Pick<Io, "stdin" | "stdinOrigin">,
  recursive: boolean,
  chooses: Choice = asKubectl,
): Manifests {
  const read = (path: string): Manifests[] => {
    if (path === "-") return [readDocuments(io.stdin ?? "", io.stdinOrigin ?? { file: "STDIN" })];
    if (/^https?:\/\//.test(path)) {
      throw new InputError(`Cannot read ${path}: Podlab fetches nothing; save it to a file`);
    }
    if (!files.list(path)) return [readDocuments(files.read(path), { file: path })];
    const found = manifestsIn(files, path, recursive ? MAX_FOLDER_DEPTH : 0, chooses);
    if (found.length > 0) return found.flatMap(attempt);
    throw new InputError(`error reading [${path}]: recognized file extensions are [.json .yaml .yml]`);
  };
  const attempt = (path: string): Manifests[] => {
    try {
      return read(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ documents: [], errors: [error] }];
    }
  };
  const all = paths.flatMap(attempt);
  return {
    documents: all.flatMap(({ documents }) => documents),
    errors: all.flatMap(({ errors }) => errors),
  };
}

function manifestsIn(files: Files, folder: string, depth: number, chooses: Choice): string[] {
  return (files.list(folder) ?? []).toSorted().flatMap((name) => {
    const path = folder === "." ? name : `${folder.replace(/\/$/, "")}/${name}`;
    const isFolder = files.list(path) !== undefined;
    if (!chooses(name, isFolder, () => files.read(path))) return [];
    if (!isFolder) return [path];
    return depth > 0 ? manifestsIn(files, path, depth - 1, chooses) : [];
  });
}

export function readIfThere(files: Files, path: string): string | undefined {
  try {
    return files.read(path);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
