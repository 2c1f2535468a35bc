/** Holds the shape of lib/. It reads the sources, which a test with no permissions cannot. */
import { assert, assertEquals } from "../lib/dev_deps.ts";
import { ROOT } from "./process.ts";

/** A folder imports only from itself and the rows before its own. */
const LAYERS = [
  ["base"],
  ["api"],
  ["manifest"],
  ["admission", "scheduler", "kubelet", "autoscaler"],
  ["world"],
  ["apiserver"],
  ["controllers"],
  ["cluster"],
  ["client"],
  ["kubectl"],
  ["advice"],
  ["view"],
  ["shell"],
  ["lesson"],
  ["public"],
  ["serve"],
  ["cli", "web"],
];
const CLIENTS = ["client", "kubectl"];
const BEHIND_THE_API = [
  "admission",
  "scheduler",
  "kubelet",
  "autoscaler",
  "world",
  "apiserver",
  "controllers",
  "cluster",
];
const FRONT_ENDS = ["serve", "cli", "web"];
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

/** By the path of each source, the paths of the files that it imports. */
const imports = new Map(sources.map(({ path, code }) => [
  path,
  importsOf(code).filter((target) => target.startsWith("."))
    .map((target) => new URL(target, `file:///${path}`).pathname.slice(1)),
]));

/** `isFault` is given the folders of both ends. A file outside lib has none. */
function importsWhere(isFault: (from: string, to?: string) => boolean): string[] {
  return sources.flatMap(({ path, layer }) =>
    imports.get(path)!.filter((target) => isFault(layer, /^lib\/(\w+)\//.exec(target)?.[1]))
      .map((target) => `${path} imports ${target}`)
  );
}

const rowOf = (folder: string): number => LAYERS.findIndex((row) => row.includes(folder));

Deno.test("each folder of lib imports only from the layers before it", () => {
  assert(importsWhere(() => true).length > sources.length);
  assertEquals(sources.filter(({ layer }) => rowOf(layer) < 0).map(({ path }) => path), []);
  assertEquals(
    importsWhere((from, to) => to ? to !== from && rowOf(to) >= rowOf(from) : !FRONT_ENDS.includes(from)),
    [],
  );
});

Deno.test("the client and kubectl import nothing from behind the API server", () => {
  assertEquals(importsWhere((from, to = "") => CLIENTS.includes(from) && BEHIND_THE_API.includes(to)), []);
});

Deno.test("no files import each other in a circle", () => {
  const circles: string[] = [];
  const done = new Set<string>();
  const visit = (path: string, trail: string[]): void => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" -> "));
    else if (!done.has(path)) {
      for (const target of imports.get(path) ?? []) visit(target, [...trail, path]);
      done.add(path);
    }
  };
  for (const { path } of sources) visit(path, []);
  assertEquals(circles, []);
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
    assert(!name.includes("js-yaml") || users[0].path.startsWith("lib/manifest/"));
  }
});
