/** What importing each entry point loads. */
import config from "../deno.json" with { type: "json" };
import { assert, assertEquals, assertFalse } from "../lib/dev_deps.ts";
import * as whole from "../mod.ts";
import { deno, outputOf, ROOT } from "./process.ts";

/** The most that each light export may load, and the folders of lib/ that it may add to the common ones. */
const LIGHT = [
  { name: "./qos", modules: 60, kilobytes: 300, folders: [] },
  { name: "./quota", modules: 100, kilobytes: 500, folders: ["admission"] },
  { name: "./hpa", modules: 100, kilobytes: 450, folders: ["autoscaler"] },
  { name: "./eviction", modules: 100, kilobytes: 350, folders: ["kubelet"] },
  {
    name: "./scheduler",
    modules: 160,
    kilobytes: 650,
    folders: ["admission", "scheduler", "world", "cluster"],
  },
] as const;

for (const { name, modules, kilobytes, folders } of LIGHT) {
  Deno.test(`${name} is light, and its functions are those of mod.ts`, async () => {
    const file = config.exports[name];
    const info = JSON.parse(await outputOf(deno(["info", "--json", file])));
    const loaded: { specifier: string; size: number }[] = info.modules;
    const allowed = new RegExp(`^file:.*/lib/(${["base", "api", "public", ...folders].join("|")})/`);
    // So no package either: CEL, cron and YAML stay out.
    assertEquals(loaded.map(({ specifier }) => specifier).filter((each) => !allowed.test(each)), info.roots);
    assert(loaded.length <= modules, `${loaded.length} modules`);
    const bytes = loaded.reduce((sum, { size }) => sum + size, 0);
    assert(bytes <= kilobytes * 1000, `${bytes} bytes`);
    for (const [key, value] of Object.entries(await import(`../${file}`))) {
      assert(value === Reflect.get(whole, key), key);
    }
  });
}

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

Deno.test("neither mod.ts nor podlab check loads the server", () => {
  const handler = "function handlerOf(";
  assert(loadedBy("serve.ts").includes(handler));
  for (const entry of ["mod.ts", "cli.ts", "lib/cli/check.ts"]) {
    for (const part of [handler, "function makeIdentity", '"node:https"']) {
      assertFalse(loadedBy(entry).includes(part), entry);
    }
  }
});
