/**
 * Podlab's YAML reading and printing against @std/yaml, wherever YAML 1.1 and 1.2 agree.
 * It needs JSR, so its name keeps it from a bare `deno test`. `deno task test:std` runs it.
 */
import { equal } from "jsr:@std/assert@1";
import { parse, parseAll, stringify, type StringifyOptions } from "jsr:@std/yaml@1";
import blog from "../../examples/blog.yaml" with { type: "text" };
import shop from "../../examples/shop.yaml" with { type: "text" };
import web from "../../examples/web.yaml" with { type: "text" };
import { lessons } from "../../lessons/index.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { parseManifests } from "../../lib/manifest/documents.ts";
import { toYaml } from "../../lib/manifest/print.ts";
import { parseYaml } from "../../lib/manifest/yaml.ts";

const TRIAL = { seed: 1, numRuns: 2000 };
const YAML_1_2 = { schema: "core" } as const;

/** Each of these means something to YAML somewhere in a line. */
const PIECES = [
  ..." \n\t#:-?,[]{}&*!|>'\"%@`\\~.=<é日😀\0\x85\u00a0",
  ..."a web 0 1 7 e x true null yes off --- ... 500m 1Gi 2024-01-01 12:30".split(" "),
  ": ",
  " #",
  "- ",
  "some words that make a line long enough to fold ",
];

const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(""));
const number = fc.oneof(fc.integer(), fc.integer().map((thousandths) => thousandths / 1000));

function valuesOf(string: fc.Arbitrary<string>): fc.Arbitrary<unknown> {
  // YAML 1.1 merges at this key.
  const key = string.filter((name) => name !== "<<");
  const mappingOf = (value: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> =>
    fc.dictionary(key, value, { maxKeys: 4, noNullPrototype: true });
  return mappingOf(
    fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(string, string, number, fc.boolean(), fc.constant(null)),
        fc.array(tie("value"), { maxLength: 4 }),
        mappingOf(tie("value")),
      ),
    })).value,
  );
}

const styles: fc.Arbitrary<StringifyOptions> = fc.record({
  indent: fc.constantFrom(2, 4),
  arrayIndent: fc.boolean(),
  flowLevel: fc.constantFrom(-1, -1, 0, 1, 2),
  lineWidth: fc.constantFrom(20, 80, -1),
});

/** Such as `01.5`, which is a number in both versions, and which @std/yaml takes for a string. */
const ZERO_LED = /^-?0\d+[.e]/;

/** @std/yaml prints some values as text that it cannot read, such as a block scalar inside brackets. */
function readsBack(printed: string, value: unknown): boolean {
  try {
    return equal(parse(printed, YAML_1_2), value);
  } catch {
    return false;
  }
}

Deno.test("@std/yaml reads back what Podlab prints", () => {
  fc.assert(
    fc.property(valuesOf(text), (value) => {
      const printed = toYaml(value);
      assertEquals(parse(printed, YAML_1_2), value, printed);
    }),
    TRIAL,
  );
});

Deno.test("Podlab reads back what @std/yaml prints, in block and flow styles", () => {
  fc.assert(
    fc.property(valuesOf(text.filter((each) => !ZERO_LED.test(each))), styles, (value, style) => {
      const printed = stringify(value, style);
      fc.pre(readsBack(printed, value));
      assertEquals(parseYaml(printed), value, printed);
    }),
    TRIAL,
  );
});

Deno.test("both read the examples alike", () => {
  for (const file of [blog, shop, web]) assertEquals<unknown>(parseManifests(file), parseAll(file, YAML_1_2));
});

Deno.test("both read the lessons' manifests alike", () => {
  const documents = lessons
    .flatMap(({ text }) => [...text.matchAll(/^```yaml.*\n([^]*?)^```$/gm)])
    .flatMap(([, body]) => body.split(/^---\n/m));
  assert(documents.length > lessons.length);
  for (const document of documents) assertEquals(parseYaml(document), parse(document, YAML_1_2), document);
});

Deno.test("both read alike the syntax that neither prints", () => {
  const documents = [
    "a: &shared { cpu: 1 }\nb: *shared\n",
    "? a\n: 1\n? b\n",
    "a: >\n  one\n  two\n\n    kept\n  three\n",
    "a: |+\n  one\n\nb: |-\n  two\n",
    "a: one\n  two # a comment\n# another\nb:\n",
    "a: !!str 1\nb: 0x1F\nc: 1.5e+3\nd: [~, Null, TRUE]\n",
    'a: "\\x41\\u00e9\\t\\\n  b"\n',
    "---\n- - 1\n  - 2\n- { a: [b, { c: d }], }\n...\n",
    "a: 1\r\nb:\r\n  - 2\r\n",
  ];
  for (const document of documents) assertEquals(parseYaml(document), parse(document, YAML_1_2), document);
});

Deno.test("where the versions part, Podlab reads YAML 1.1 as kubectl does", () => {
  const document = "[yes, no, on, off]";
  assertEquals(parseYaml(document), [true, false, true, false]);
  assertEquals(parse(document, YAML_1_2), ["yes", "no", "on", "off"]);
});
