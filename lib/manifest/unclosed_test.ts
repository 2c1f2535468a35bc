import { assert, assertEquals } from "../dev_deps.ts";
import { readDocuments } from "./documents.ts";

const YAML = `# it's a "comment
apiVersion: v1
kind: Pod
metadata:
  name: "web"
  annotations:
    note: it's 5" [wide
    script: |
      echo "a
      'b [

      "c
    empty: ''
  labels: {app: 'web', tier: front}
spec:
  containers:
  - name: 'web'
    args: ["-c", "sleep 1"]
    command: [
      sh,
    ]
    image: "nginx:1"
    ports: [{containerPort: 80}]
    env:
    - name: A
      value: 'last'
`;

const POD = readDocuments(YAML).documents[0].value;

/** The one error, once the character at `offset` is gone. */
function errorWithout(text: string, offset: number): [number | undefined, string] {
  const { errors } = readDocuments(text.slice(0, offset) + text.slice(offset + 1));
  assertEquals(errors.length, 1, text.slice(0, offset));
  return [errors[0].line, errors[0].detail];
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

Deno.test("a quote or bracket that YAML leaves open is reported where it opens", () => {
  const pairs = [
    `"web"`,
    `'web'`,
    `{app: 'web', tier: front}`,
    `["-c", "sleep 1"]`,
    `"sleep 1"`,
    `"nginx:1"`,
  ];
  for (const pair of [...pairs, "[\n      sh,\n    ]", "{containerPort: 80}", `'last'`]) {
    const start = YAML.indexOf(pair);
    const [line, detail] = errorWithout(YAML, start + pair.length - 1);
    assertEquals(line, lineAt(YAML, start), pair);
    assert(detail.includes(pair[0]) && detail.includes("opens on this line"), detail);
  }
});

Deno.test("so is each one that JSON leaves open, with spaces or tabs", () => {
  const pod = { ...POD as object, metadata: { name: "web", labels: { a: "b" } } };
  for (const text of [JSON.stringify(pod, null, 2), JSON.stringify(pod, null, "\t")]) {
    const open: number[] = [];
    for (const { 0: token, index } of text.matchAll(/".*?"|[[\]{}]/g)) {
      if ("[{".includes(token)) open.push(index);
      else {
        const start = token[0] === '"' ? index : open.pop()!;
        const [line, detail] = errorWithout(text, index + token.length - 1);
        assertEquals(line, lineAt(text, start), `${token} at ${index}: ${detail}`);
        assert(detail.startsWith("Cannot parse JSON: ") && detail.includes(text[start]), detail);
      }
    }
  }
});

Deno.test("quotes and brackets that are only text take no blame for another fault", () => {
  const { errors: [{ line, detail }] } = readDocuments(YAML.replace("    image", "     image"));
  assertEquals([line, detail.includes("opens")], [22, false]);
});
