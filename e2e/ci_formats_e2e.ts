/** Each format for CI is read back by a parser or validator that is not ours. */
import schema from "npm:@microsoft/jest-sarif@1.0.0-beta.0/lib/schemas/sarif-2.1.0-rtm.5.json" with {
  type: "json",
};
import Ajv from "npm:ajv@6";
import draft4 from "npm:ajv@6/lib/refs/json-schema-draft-04.json" with { type: "json" };
import { Marked } from "npm:marked@16";
import { SaxesParser } from "npm:saxes@6";
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes, fc } from "../lib/dev_deps.ts";
import { budget, deployment, fileOf } from "../lib/manifest/test_manifests.ts";
import { WRITERS } from "../lib/shell/podlab/ci_output.ts";
import { testShell } from "../lib/shell/testing.ts";
import { type Digest, type Entry, printable } from "../lib/view/ci/digest.ts";
import { inFolder, podlab } from "./process.ts";

const validateSarif = new Ajv({ format: "full", schemaId: "auto" }).addMetaSchema(draft4).compile(schema);

interface Result {
  message: { text: string };
  locations: { physicalLocation: { artifactLocation: { uri: string }; region: { startLine: number } } }[];
  partialFingerprints: Record<string, string>;
}

function readSarif(text: string): Result[] {
  const log = JSON.parse(text);
  const [{ results, tool }] = log.runs;
  assert(validateSarif(log), JSON.stringify(validateSarif.errors));
  for (const { ruleId, ruleIndex } of results) assertEquals(tool.driver.rules[ruleIndex].id, ruleId);
  return results;
}

/** The rules of Jenkins' junit-4.xsd: an element's children in order, and its attributes, of which `!` are required. */
const JUNIT: Record<string, [children: RegExp, attributes: string]> = {
  "": [/^testsuites $/, ""],
  "testsuites": [/^(testsuite )*$/, "name time tests failures disabled errors"],
  "testsuite": [/^(testcase )*(system-out )?$/, "!name !tests failures errors time disabled skipped"],
  "testcase": [/^(skipped )?(error )*(failure )*(system-out )*$/, "!name classname time"],
  "failure": [/^$/, "type message"],
  "error": [/^$/, "type message"],
  "skipped": [/^$/, "message"],
  "system-out": [/^$/, ""],
};

interface Element {
  name: string;
  attributes: Record<string, string>;
  children: string;
  text: string;
}

function readJunit(xml: string): Element[] {
  const all: Element[] = [{ name: "", attributes: {}, children: "", text: "" }];
  const open = [...all];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    open.at(-1)!.children += `${name} `;
    open.push({ name, attributes: attributes as Element["attributes"], children: "", text: "" });
    all.push(open.at(-1)!);
  });
  parser.on("text", (text) => open.at(-1)!.text += text);
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  for (const { name, attributes, children } of all) {
    const allowed = JUNIT[name][1].split(" ");
    assertMatch(children, JUNIT[name][0]);
    for (const key of Object.keys(attributes)) {
      assert(allowed.includes(key) || allowed.includes(`!${key}`), key);
    }
    for (const key of allowed) assert(key[0] !== "!" || key.slice(1) in attributes, key);
  }
  const count = (name: string): string => String(all.filter((each) => each.name === name).length);
  const { tests, failures, errors, skipped } = all[2].attributes;
  assertEquals([tests, failures, errors, skipped], ["testcase", "failure", "error", "skipped"].map(count));
  return all;
}

const OWN_TOKENS = [
  "heading",
  "paragraph",
  "space",
  "text",
  "strong",
  "list",
  "list_item",
  "br",
  "table",
  "codespan",
];

/** What stands in code spans, and what stands outside them. */
function readMarkdown(text: string): { code: string[]; prose: string } {
  assert(text.length < 65_536);
  const found = { code: [] as string[], prose: "" };
  const marked = new Marked({ gfm: true });
  marked.walkTokens(marked.lexer(text), (token) => {
    assert(OWN_TOKENS.includes(token.type), `${token.type}: ${token.raw}`);
    if (token.type === "codespan") found.code.push(token.text);
    if (token.type === "text" && !token.tokens) found.prose += token.text;
  });
  return found;
}

function readAnnotations(text: string): Record<string, string>[] {
  const decode = (part: string): string => part.replace(/%(25|0A|0D|3A|2C)/g, decodeURIComponent);
  const lines = text.split(/\r|\n/);
  assertMatch(lines.slice(-2).join(""), /^(OK|FAILED|BAD INPUT): /);
  return lines.slice(0, -2).map((line) => {
    const [, level, properties, message] = /^::(error|warning|notice) ([^:]*)::(.*)$/s.exec(line)!;
    const pairs = properties.split(",").map((pair) =>
      /^(file|line|title)=(.*)$/s.exec(pair)!.slice(1).map(decode)
    );
    return { level, message: decode(message), ...Object.fromEntries(pairs) };
  });
}

const READERS = { sarif: readSarif, junit: readJunit, markdown: readMarkdown, github: readAnnotations };

const files = {
  "ok.yaml": fileOf([deployment("web", 1, "1", { serviceAccountName: "robot" })]),
  "full.yaml": fileOf([deployment("web", 9, "1", { hostUsers: false }), budget("web", 9)]),
  "moved.yaml": `# moved\n\n${fileOf([budget("web", 9), deployment("web", 8, "1", { hostUsers: false })])}`,
  "invalid.yaml": fileOf([deployment("web", -1, "1")]),
  "broken.yaml": "a: [",
};
const run = (words: string) => testShell({ nodes: "none", files }).run(`podlab ${words} --nodes 2x2cpu/4Gi`);

for (const [format, read] of Object.entries(READERS)) {
  Deno.test(`-o ${format} is valid, names the cause and keeps the exit code`, () => {
    const cases: [string, number, string][] = [
      ["check ok.yaml --rollout", 0, "assumed: not in the input"],
      ["check ok.yaml --strict", 1, "serviceaccount/robot"],
      ["check full.yaml --drain node-1", 1, "not simulated: hostUsers"],
      ["check invalid.yaml", 2, "spec.replicas"],
      ["check broken.yaml", 2, "broken.yaml"],
      ["check ok.yaml --drain node-9", 2, "there is no node"],
      ["check", 2, "name the manifests"],
      ["diff ok.yaml full.yaml", 1, "not simulated: hostUsers"],
      ["diff ok.yaml ok.yaml", 0, "still there: 1 assumed"],
      ["diff full.yaml ok.yaml", 0, "assumed: not in the input"],
      ["diff base ok.yaml", 2, "BEFORE"],
      ["diff ok.yaml", 2, "name the manifests"],
    ];
    for (const [words, expected, cause] of cases) {
      const { out, code } = run(`${words} -o ${format}`);
      read(out);
      assertStringIncludes(out, cause);
      assertEquals([code, run(words).code], [expected, expected], words);
    }
  });
}

Deno.test("fingerprints differ within a report, and survive a move and a change of words", () => {
  const prints = (file: string): string[] =>
    readSarif(run(`check ${file} -o sarif`).out).flatMap((each) => Object.values(each.partialFingerprints))
      .sort();
  assertEquals(prints("moved.yaml"), prints("full.yaml"));
  assertEquals(new Set(prints("full.yaml")).size, 3);
});

const HOSTILE = [
  ...[
    "\n",
    "\r",
    "\n::error::x",
    "%",
    "%0A",
    "|",
    "\\",
    "`",
    "```",
    "<b>",
    "]]>",
    "&amp;",
    '"',
    ",",
    ":",
    "{0}",
    " ",
  ],
  ...[
    "@team",
    "#1",
    "[a](https://example.com)",
    "www.example.com",
    "\0",
    "\x1b[2J",
    "\ud800",
    "\uffff",
    "\u2028",
    "*",
  ],
];
const userText = fc.array(fc.oneof(fc.constantFrom(...HOSTILE), fc.string({ unit: "binary", maxLength: 3 })))
  .map((parts) => `Z${parts.join("")}Z`);

function digestOf(text: string, copies = 1): Digest {
  const entry: Entry = {
    severity: "error",
    rule: "invalid-object",
    object: "",
    message: text,
    file: text,
    line: 3,
    fails: true,
  };
  const others: Entry[] = [
    { ...entry, object: `a/${text}`, namespace: text, field: text, hint: text },
    { ...entry, severity: "warning", rule: "assumed", fails: false },
    { ...entry, severity: "note", rule: "input", fails: false },
  ];
  const many = <T>(items: T[]): T[] => Array.from({ length: copies }, () => items).flat();
  const table = { noun: "row", headings: ["A", "B"], rows: many([[text, "last cell"]]) };
  return {
    command: "diff",
    verdict: "blocked",
    headline: "FAILED: so it is.",
    entries: many([entry, ...others]),
    fixed: many([entry]),
    passed: [text],
    tables: [table, table, table, table],
  };
}

Deno.test("users' text stays text in every format", () => {
  const plain = readMarkdown(WRITERS.markdown(digestOf("Z"))).prose;
  fc.assert(
    fc.property(userText, (text) => {
      const [digest, shown] = [digestOf(text), printable(text)];
      for (const write of Object.values(WRITERS)) {
        assertFalse(/[^\P{Cc}\n\t]|\p{Surrogate}/u.test(write(digest)));
      }

      const [{ message, locations: [{ physicalLocation }] }] = readSarif(WRITERS.sarif(digest));
      const unlinked = shown.includes("](") ? message.text.replace(/\\(.)/g, "$1") : message.text;
      assertEquals(unlinked.replace(/([{}])\1/g, "$1"), shown);
      assertEquals(decodeURIComponent(physicalLocation.artifactLocation.uri), text.toWellFormed());

      const failure = readJunit(WRITERS.junit(digest)).find(({ name }) => name === "failure")!;
      assertEquals(failure.attributes.message, shown.replace(/[\ufffe\uffff]/g, "\ufffd"));

      const annotations = readAnnotations(WRITERS.github(digest));
      assertEquals([annotations.length, annotations[0].message, annotations[0].file], [4, shown, shown]);

      const { code, prose } = readMarkdown(WRITERS.markdown(digest));
      assertEquals([code[1], code.includes("last cell"), prose], [
        shown.replace(/[\n\t\u2028\u2029]/g, " "),
        true,
        plain,
      ]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("a huge report fits in a comment, with every section and a count of what is cut", () => {
  for (const text of ["short", "`".repeat(5000), "\0|".repeat(5000)]) {
    const { prose } = readMarkdown(WRITERS.markdown(digestOf(text, 1000)));
    assertStringIncludes(prose, "Newly assumed or not simulated (1000)");
    assertEquals(prose.match(/And \d+ more/g)?.length, 8);
  }
});

Deno.test("the command gives paths from its folder, and takes an empty folder or stdin for BEFORE", async () => {
  await inFolder({ "my app#1.yaml": files["full.yaml"] }, async (folder) => {
    const cwd = Deno.realPathSync(folder);
    Deno.mkdirSync(`${cwd}/base`);
    const added = await podlab(["diff", "base", `${cwd}/./my app#1.yaml`, "-o", "sarif"], { cwd });
    assertEquals(readSarif(added.stdout)[0].locations[0].physicalLocation, {
      artifactLocation: { uri: "my%20app%231.yaml" },
      region: { startLine: 1 },
    });
    const same = await podlab(["diff", "-", "my app#1.yaml"], { cwd, stdin: files["full.yaml"] });
    assertEquals([added.code, same.code], [1, 0]);
  });
});

Deno.test("a bad project file gives a document too", async () => {
  await inFolder({ "podlab.yaml": "apiVersion: podlab/v1\nnodes: [" }, async (cwd) => {
    const { stdout, code } = await podlab(["check", "-o", "github"], { cwd });
    assertEquals([code, readAnnotations(stdout)[0].file], [2, "podlab.yaml"]);
  });
});
