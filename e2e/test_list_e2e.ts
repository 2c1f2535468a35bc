/** A bare `deno test` runs only what deno.json includes, so a new test file could otherwise go unrun. */
import config from "../deno.json" with { type: "json" };
import { assertEquals } from "../lib/dev_deps.ts";
import { projectFiles, ROOT } from "./process.ts";

const LIST = "tools/lib_tests.ts";

Deno.test("a bare `deno test` runs every test file", async () => {
  const list = Deno.readTextFileSync(ROOT + LIST);
  const isRun = (path: string): boolean =>
    list.includes(`\nimport "../${path}";`) ||
    config.test.include.some((folder) => path.startsWith(`${folder}/`));
  const unrun = (await projectFiles()).filter((path) => path.endsWith("_test.ts") && !isRun(path));
  assertEquals(unrun, [], `Import these in ${LIST}`);
});
