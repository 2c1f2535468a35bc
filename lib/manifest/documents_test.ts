import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { readDocuments } from "./documents.ts";
import { toYaml } from "./print.ts";
import { parseYaml } from "./yaml.ts";

const HEAD = "apiVersion: v1\nkind: Pod\n";

Deno.test("scalars are YAML 1.1 without dates or base 60", () => {
  assertEquals(parseYaml("[on, 0644, 129e6, 2025-01-01, 1:30, ~]"), [
    true,
    420,
    129e6,
    "2025-01-01",
    "1:30",
    null,
  ]);
});

Deno.test("fields have lines, through a BOM, CRLF and empty documents", () => {
  const { documents } = readDocuments(`\ufeff---\n---\n${HEAD}a:\n- x.y/z: 1\n`.replaceAll("\n", "\r\n"));
  assertEquals(documents.map((document) => [document.line, document.lineOf("a[0][x.y/z].b")]), [[3, 6]]);
});

Deno.test("every document's fault is named, and no value is quoted", () => {
  const { errors } = readDocuments(`${HEAD}a:\n\tb: 1\n---\n${HEAD}a: {{ .V }}\n---\n${HEAD}a: *hunter2\n`);
  assertEquals(errors.map(({ line }) => line), [4, 8, 12]);
  assertStringIncludes(errors[0].message, "tab");
  assertStringIncludes(errors[1].message, "Helm");
  assertEquals(errors[2].message.includes("hunter2"), false);
});

Deno.test("each kind of slip in one document is named", () => {
  const { errors } = readDocuments(`\`\`\`yaml\n${HEAD}a:\n\tb: 1\nc:\n  - x: 1\n  \u2013 y: 2\n\`\`\`\n`);
  assertEquals(
    errors.map(({ line, detail }) => [line, /fence|tab|long dash/.exec(detail)?.[0]]).sort(),
    [[1, "fence"], [5, "tab"], [8, "long dash"]],
  );
});

Deno.test("text that has lost all its indentation is one error", () => {
  const { errors } = readDocuments(`${HEAD}metadata:\nname: web\nspec:\ncontainers:\n- name: web\n`);
  assertEquals(errors.map(({ line }) => line), [4]);
  assertStringIncludes(errors[0].message, "the indentation is lost");
  assertEquals(readDocuments(`${HEAD}metadata: {name: web}\nspec:\ncontainers: []\n`).errors[0].line, 5);
});

Deno.test("a quoted Helm value in a List is warned of, at its line", () => {
  const list = 'apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Pod\n  a: "{{ .Values.a }}"\n';
  const [{ line, detail }] = readDocuments(list).documents[0].warnings;
  assertEquals([line, detail.includes("Helm")], [6, true]);
});

Deno.test("what kubectl would refuse is warned of at its line, even between documents", () => {
  const lines = (text: string) =>
    readDocuments(text).documents.flatMap(({ warnings }) => warnings.map(({ line }) => line));
  assertEquals(lines(`${HEAD}a:\n  b: c\n\t\nd: e\n`), [5]);
  assertEquals(lines(`${HEAD}---\n${HEAD}a:\n  b: c\n\t# note\n`), [8]);
  assertEquals(lines(`${HEAD}a: [-,\n  http://a/x?y=1]\nb: "\\/"\n`), [4, 5]);
  assertEquals(lines(`# note\n%YAML 1.2\n---\n${HEAD}---\n\t\n`), [2, 7]);
});

Deno.test("a comment in brackets may hold anything", () => {
  const [{ value, warnings }] = readDocuments(`${HEAD}a: [b ${"#".repeat(80)} c: d\n]\n`).documents;
  assertEquals([value, warnings], [{ apiVersion: "v1", kind: "Pod", a: ["b"] }, []]);
});

Deno.test("printed YAML reads back", () => {
  const value = {
    a: ["true", "", " x", "a: b", "x\ny\n", "\t", "long text ".repeat(30)],
    n: { b: [[1], {}] },
  };
  assertEquals(parseYaml(toYaml(value)), value);
});
