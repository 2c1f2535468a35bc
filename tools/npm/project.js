/** What the build reads from deno.json and package.json. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const OUTPUT = join(ROOT, "build");

const read = (name) => JSON.parse(readFileSync(join(ROOT, name), "utf8"));
const { dependencies } = read("package.json");

/** The exported modules, as absolute paths. */
export const ENTRIES = Object.values(read("deno.json").exports).map((path) => join(ROOT, path));

/** Turns `npm:name@range/path` into `name/path`, and refuses a range that package.json does not have. */
export function bareSpecifier(specifier) {
  const [, name, range, path] = /^npm:(@?[^@]+)@([^/]+)(.*)$/.exec(specifier) ?? [];
  if (name && dependencies[name] === range) return name + path;
  throw new Error(`the dependencies in package.json do not match ${specifier}`);
}
