/** Holds the shape of lib/. It reads the sources, which a test with no permissions cannot. */
import { assert, assertEquals } from "../lib/dev_deps.ts";
import { ROOT } from "./process.ts";

/** A folder imports only from itself and those before it. */
const LAYERS = [
  "api",
  "manifest",
  "admission",
  "scheduler",
  "kubelet",
  "autoscaler",
  "cluster",
  "advice",
  "view",
  "shell",
  "lesson",
  "public",
  "cli",
  "web",
];
const FRONT_ENDS = ["cli", "web"];
const IMPURE =
  /\bDeno\.|"node:|\bDate\.now\b|\bnew Date\(\)|\bperformance\.now\b|\bMath\.random\b|\bsetTimeout\(|\bcrypto\./;
const TEST_CODE = /(_test|_bench|\/testing|\/dev_deps)\.ts$/;

function sourcesIn(folder: string): { path: string; layer: string; code: string }[] {
  return [...Deno.readDirSync(ROOT + folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return sourcesIn(path);
    if (!path.endsWith(".ts") || TEST_CODE.test(path)) return [];
    const code = Deno.readTextFileSync(ROOT + path).replace(/^\s*(\/\*|\*|\/\/).*$/gm, "");
    return [{ path, layer: path.split("/")[1], code }];
  });
}

function importsOf(code: string): string[] {
  return Array.from(
    code.matchAll(/\b(?:from|import) ?\(?"((?:\.\.?\/|npm:)[^"]+)"/g),
    ([, target]) => target,
  );
}

const sources = sourcesIn("lib");

Deno.test("each folder of lib imports only from the layers before it", () => {
  assert(sources.some(({ code }) => importsOf(code).length > 0));
  const faults = sources.flatMap(({ path, layer, code }) => {
    assert(LAYERS.includes(layer), `${path} is in no layer`);
    return importsOf(code).filter((target) => {
      const [, top, folder] = new URL(target, `file:///${path}`).pathname.split("/");
      if (!target.startsWith(".")) return false;
      if (top !== "lib") return !FRONT_ENDS.includes(layer);
      return !LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(folder);
    }).map((target) => `${path} imports ${target}`);
  });
  assertEquals(faults, []);
});

Deno.test("only the front ends use the runtime, the wall clock or chance", () => {
  const faults = sources.filter(({ layer, code }) => !FRONT_ENDS.includes(layer) && IMPURE.test(code));
  assertEquals(faults.map(({ path, code }) => `${path} uses ${IMPURE.exec(code)}`), []);
});

Deno.test("each npm package is named in one file, and the YAML library only in lib/manifest", () => {
  const uses = sources.flatMap(({ path, code }) =>
    [...new Set(importsOf(code))].filter((target) => target.startsWith("npm:")).map((name) => ({
      name,
      path,
    }))
  );
  for (const [name, users] of Map.groupBy(uses, ({ name }) => name)) {
    assertEquals(users.length, 1, `${name} is named in ${users.map(({ path }) => path).join(", ")}`);
    assert(!name.includes("yaml") || users[0].path.startsWith("lib/manifest/"));
  }
});
