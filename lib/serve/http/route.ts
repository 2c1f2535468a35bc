/** The path of a request. */
import { badRequest } from "./status.ts";

/** What a URL under /api or /apis names. */
export interface Route {
  group: string;
  version: string;
  namespace?: string;
  plural: string;
  name?: string;
  subresource?: string;
  /** What follows the subresource, such as the path that a proxy is asked for. */
  rest: string[];
  /** Whether the path has the old `/watch/` prefix. */
  watch: boolean;
}

const NAMESPACE_SUBRESOURCES = ["status", "finalize"];

/** Undefined for a path that names no resource, such as that of a discovery document. */
export function parseRoute(segments: string[]): Route | undefined {
  const [root, ...parts] = segments;
  if (root !== "api" && root !== "apis") return undefined;
  const group = root === "apis" ? parts.shift() : "";
  const version = parts.shift();
  if (group === undefined || version === undefined || parts.length === 0) return undefined;
  const watch = parts[0] === "watch" && parts.length > 1;
  if (watch) parts.shift();
  const inNamespace = parts[0] === "namespaces" && parts.length > 2 &&
    !(group === "" && NAMESPACE_SUBRESOURCES.includes(parts[2]));
  const namespace = inNamespace ? parts.splice(0, 2)[1] : undefined;
  const [plural, name, subresource, ...rest] = parts;
  return { group, version, namespace, plural, name, subresource, rest, watch };
}

/** Decoded, and without a slash at the end. */
export function pathOf({ pathname }: URL): string {
  try {
    return decodeURIComponent(pathname).replace(/(?<=.)\/$/, "");
  } catch {
    throw badRequest("the path has a percent-encoding that is malformed, or is not UTF-8");
  }
}
