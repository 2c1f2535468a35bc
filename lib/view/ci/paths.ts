/** Code hosts know a file only by its path from the root of the repository. */
import type { Digest } from "./digest.ts";

const WINDOWS_ROOT = /^[a-z]:[\\/]/i;

/** Makes each path relative to `cwd` if it lies within. */
export function withPlainPaths(digest: Digest, cwd: string): Digest {
  const slashed = (path: string): string => WINDOWS_ROOT.test(cwd) ? path.replaceAll("\\", "/") : path;
  const root = `${slashed(cwd).replace(/\/$/, "")}/`;
  const plain = <T extends { file?: string }>(finding: T): T => {
    if (finding.file === undefined) return finding;
    const path = slashed(finding.file).replace(/\/{2,}/g, "/").replace(/(?<=^|\/)(\.\/)+/g, "");
    return { ...finding, file: cwd && path.startsWith(root) ? path.slice(root.length) : path };
  };
  return { ...digest, entries: digest.entries.map(plain), fixed: digest.fixed.map(plain) };
}

/** Standard input and pipes are no files that a reader could open. */
export function isFile(path: string | undefined): path is string {
  return Boolean(path) && !/^STDIN$|^\/dev\/(stdin$|fd\/)|^\/proc\/self\/fd\//.test(path!);
}

/** A relative reference, or a `file:` URI for an absolute path. */
export function uriOf(path: string): string {
  const encode = (text: string): string =>
    text.replace(/\p{Surrogate}/gu, "\ufffd").split("/").map(encodeURIComponent).join("/");
  if (WINDOWS_ROOT.test(path)) return `file:///${path.slice(0, 2)}${encode(path.slice(2))}`;
  return path.startsWith("/") ? `file://${encode(path)}` : encode(path);
}
