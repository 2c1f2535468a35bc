/** Reads manifests from files, folders and standard input. */
import { InputError, orFault } from "../../base/errors.ts";
import { type Manifests, readDocuments } from "../../manifest/documents.ts";
import type { Files, Io } from "./command.ts";
import { type Choice, factsOf, type Found, isSpecial, walk } from "./walk.ts";

const asKubectl: Choice = (name, isFolder) => isFolder || /\.(json|yaml|yml)$/.test(name);

/** Hidden entries, and the settings of Kustomize and Helm, hold no objects for a cluster. */
const NO_MANIFEST = /^\.|^(kustomization|Chart)\.ya?ml$|^values\.schema\.json$/;
const VALUES_NAME = /^values([.-].+)?\.ya?ml$/;

/** For a project's folder, which holds more than manifests. */
export const asProject: Choice = (name, isFolder, read) => {
  if (NO_MANIFEST.test(name)) return false;
  // A manifest may have such a name too, as values-api.yaml.
  if (!isFolder && VALUES_NAME.test(name)) return /^["']?apiVersion\b/m.test(read());
  return asKubectl(name.toLowerCase(), isFolder, read);
};

/**
 * Reads what `-f` names. A folder gives its .json, .yaml and .yml files by name, and `-` is standard input.
 * A file that several of the paths lead to is read in its last place, where it overrides the others.
 */
export function readPaths(
  files: Files,
  paths: string[],
  io: Pick<Io, "stdin" | "stdinOrigin">,
  recursive: boolean,
  chooses: Choice = asKubectl,
): Manifests {
  const find = (path: string): (Found | InputError)[] => {
    if (path === "-") return [{ path, identity: path }];
    if (/^https?:\/\//.test(path)) {
      throw new InputError(`Cannot read ${path}: Podlab fetches nothing; save it to a file`);
    }
    const { type, identity } = factsOf(files, path);
    if (type !== "folder") return [{ path, identity }];
    const found = walk(files, path, recursive, chooses);
    if (found.length > 0) return found;
    throw new InputError(`error reading [${path}]: recognized file extensions are [.json .yaml .yml]`);
  };
  const read = ({ path }: Found): Manifests =>
    path === "-"
      ? readDocuments(io.stdin ?? "", io.stdinOrigin ?? { file: "STDIN" })
      : readDocuments(files.read(path), { file: path });
  const found = paths.flatMap((path) => orFault(() => find(path)));
  const last = new Map(found.flatMap((each) => each instanceof InputError ? [] : [[each.identity, each]]));
  const all = found.filter((each) => each instanceof InputError || last.get(each.identity) === each)
    .map((each) => each instanceof InputError ? each : orFault(() => read(each)));
  return {
    documents: all.flatMap((each) => each instanceof InputError ? [] : each.documents),
    errors: all.flatMap((each) => each instanceof InputError ? [each] : each.errors),
  };
}

/** A pipe or a device counts as empty. */
export function readIfThere(files: Files, path: string): string | undefined {
  try {
    return isSpecial(files, path) ? "" : files.read(path);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
