/** What importing each entry point loads. */
import { assert, assertFalse } from "../lib/dev_deps.ts";
import { ROOT } from "./process.ts";

/** The sources that a module imports, directly or not, as one text. */
function loadedBy(entry: string): string {
  const paths = new Set([entry]);
  let loaded = "";
  for (const path of paths) {
    const code = Deno.readTextFileSync(ROOT + path).replace(/^\s*(\/\*|\*|\/\/).*$/gm, "");
    loaded += code;
    for (const [, target] of code.matchAll(/\bfrom "(\.[^"]+\.ts)";/g)) {
      paths.add(new URL(target, `file:///${path}`).pathname.slice(1));
    }
  }
  return loaded;
}

Deno.test("only the arbitraries load fast-check, and they load no test runner", () => {
  const arbitraries = loadedBy("arbitraries.ts");
  assert(arbitraries.includes('"npm:fast-check'));
  assertFalse(arbitraries.includes('"node:test"'));
  assertFalse(loadedBy("mod.ts").includes('"npm:fast-check'));
});
