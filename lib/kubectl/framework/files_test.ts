import { InputError } from "../../base/errors.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { decodeText } from "../../manifest/encoding.ts";
import {} from "../../manifest/test_manifests.ts";
import { memoryFiles } from "../../shell/memory_files.ts";
import { testShell } from "../../shell/testing.ts";
import type { Files } from "./command.ts";
import { asProject, readPaths } from "./files.ts";

const POD =
  "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: x\n";

function run(script: string, files: Record<string, string> = {}): { code: number; text: string } {
  const { code, text } = testShell({ files }).run(script);
  return { code, text };
}

Deno.test("a check skips what is no manifest in a folder", () => {
  const others = ["kustomization.yaml", "Chart.yaml", "values-prod.yaml", ".github/ci.yml", "._a.yaml"];
  const files = { "é/A.YML": POD, ...Object.fromEntries(others.map((name) => [`é/${name}`, "a: 1"])) };
  assertEquals(run("podlab check é", files).code, 0);
  assertEquals(run("podlab check .", { "values-api.yaml": POD }).code, 0);
});

Deno.test("a CRLF script runs from UTF-16 of either order, marked or not", () => {
  const script = `kubectl apply \\\n -f - <<EOF\n--- # é\n${POD}...\nEOF\n`.replaceAll("\n", "\r\n");
  for (const text of [script, `\ufeff${script}`]) {
    const little = new Uint8Array(Uint16Array.from(text, (char) => char.charCodeAt(0)).buffer);
    for (const bytes of [little, little.map((_, at) => little[at ^ 1])]) {
      assertEquals(run(decodeText(bytes)).text, "pod/a created\n");
    }
  }
});

Deno.test("near misses are named with their lines", () => {
  const several = `${POD}    args: [true]\n    tty: 1\n    prts: []\n`;
  for (
    const [text, expected] of [
      [POD.replace(": x", ": “x”"), "a.yaml:7: there are curly quotes"],
      [POD.replace(": x", ': "{{ .Values.x }}"'), "a.yaml:7: this looks like an unrendered Helm"],
      [POD.replace("    image", "    \u00a0image"), "a.yaml:7: there is a non-breaking space"],
      ...[8, 9, 10].map((line) => [several, `a.yaml:${line}`]),
    ]
  ) {
    for (const command of ["podlab check", "kubectl apply -f"]) {
      const said = run(`${command} a.yaml`, { "a.yaml": text }).text;
      assertStringIncludes(said.replace(": warning: ", ": "), expected);
    }
  }
});

Deno.test("a fault in the file of --nodes has a line", () => {
  const node = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nstatus:\n  capacity: {memory: 1GB}\n";
  assertStringIncludes(run("podlab check a --nodes b", { a: POD, b: node }).text, "b:5: ");
});

Deno.test("a folder that cannot be read is an error beside the rest, and one too large is refused", () => {
  const files = memoryFiles({ "k/a.yaml": POD, "k/locked/b.yaml": POD, "k/.hidden/c.yaml": POD });
  const read = (list: Files["list"]) => {
    const stat: Files["stat"] = (path) => ({ type: files.list(path) ? "folder" : "file", identity: path });
    const { documents, errors } = readPaths({ ...files, list, stat }, ["k"], {}, true, asProject);
    return [documents.length, ...errors.map(({ message }) => message)];
  };
  const locking = (path: string): string[] | undefined => {
    if (path !== "k") throw new InputError("permission denied", { file: path });
    return files.list(path);
  };
  assertEquals(read(locking), [1, "k/locked: permission denied"]);
  assertEquals(read(() => Array(100_001).fill("a.yaml")), [
    0,
    "k: it holds more than 100,000 files and folders; name the folders that hold the manifests",
  ]);
});
