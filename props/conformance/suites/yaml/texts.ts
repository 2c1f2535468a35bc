/** Manifests as people type them: sound YAML with a slip or two. */
import { fc } from "../../../../lib/dev_deps.ts";

const HEAD = "kind: A\napiVersion: v1\n";

/** Entries of a mapping, in each of YAML's styles. */
const ENTRIES = [
  "a: b c\n",
  "b:\n  c: d\n  e: 1\n",
  "c:\n  d: \"e f\"\n  g: 'h'\n",
  "d:\n- e\n- f: g\n  h: i\n",
  "e:\n  - - f\n    - g\n",
  'f: [g, -h, "i"]\n',
  "g: {h: i, j: [k]}\n",
  'h:\n  i: [\n    j,\n    "k",\n    l\n  ]\n',
  "i: |\n  j\n   k\n\n  l\n",
  "j:\n  k: >-\n    l\n    m\n  p: q\n",
  "k: l\n  m\n",
  'l: "m\n  o"\n',
  "m: &x\n  o: p\nq: *x\n",
  "# note\no: # note\n  p:\n",
  "---\n@\n",
];

const SLIPS = [..."\t\t\t \n#?:,-'\"\\/", "\n\t", "\t\n", " \t", "\t# c\n", "# c", "\\/", "\\'", ", -", ": "];

function withSlips(body: string, slips: [number, string][]): string {
  return HEAD + slips.reduce((text, [place, slip]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + slip + text.slice(at);
  }, body).replace("@", HEAD.trim());
}

export const generatedTexts: fc.Arbitrary<string> = fc.tuple(
  fc.shuffledSubarray(ENTRIES, { minLength: 1, maxLength: 2 }),
  fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.constantFrom(...SLIPS)), { minLength: 1, maxLength: 2 }),
).map(([entries, slips]) => withSlips(entries.join(""), slips))
  // Once V8's JSON.parse has met a key that ends in a backslash, it can misread one that ends in a quote.
  .filter((text) => !/\\\s*:/.test(text));

const BODIES = [
  // Tabs
  ...["a:\n  b: c\n\t\nd: e", "a:\n  b: c\n\t# c\nd: e", "a:\n  b: c\n   \t# c\nd: e", 'a: "b"\n  \t\nd: e'],
  ...["a:\n \tb", "a:\n \t[b]", "a:\tb\t# c", "a:\n-\tb", "a:\n- \tb", "a: [\n\tb,\n\tc]", "a: [b\n\t]"],
  ...['a: {\n\t"b": 1\n}', "a: |\n\tb", "a: |\n  \tb", "a: |\n  b\n  \tc", "a: |\n  b\n\t\n  c"],
  ...["a: |2\n  \tb", "a: b\n \tc", 'a: "b\n\tc"', "a: b\n# c\n \t\n", "# a\tb", "? a\n:\tb"],
  ...["a:\t[b,\tc\t]", "a: |\n  b\nc: {d:\te}", "a:\n-\t[b]", "a:\n|\n  b", "a:\n  b:\n  >-\n    c"],
  // Brackets
  ...["a: [http://b/c?d=1]", "a: {b: c?}", "a: [b ? c]", "a: [?b]", 'a: ["b?"]', "a: b?c", "a: [:80]"],
  ...["a: [b:80]", "a: {b: ::1}", "a: [b:]", "a: {b:}", "a: {b:, c: d}", "a: {b:[c]}", "a: {b\n : c}"],
  ...["a: [apply, -f, -]", "a: [-, b]", "a: {b: -}", "a: [ - ]", "a: [--]", "a: [b -]", "a: [b,,c]"],
  ...["a: [-, -, -]", "a:\n  b: [\nc,\n]", "a: [b, ]", 'a: {"b":1}', "a: [b: c]", "a: {b: c:, d: e}"],
  // Comments
  ...[
    "a: [b]# c",
    "a: {}# c",
    'a: "b"# c',
    "a: 'b'#c",
    "a: [b,#c\n d]",
    "a: [#c\n d]",
    "a: |#c\n b",
    "a: b#c",
  ],
  // Escapes and characters
  ...['a: "b\\/c"', 'a: "b\\\\/c"', "a: 'b\\/c'", 'a: "b\\\'c"', 'a: "\\ud83d\\ude00"', 'a: "\\U0001f600"'],
  ...['a: "\\U00110000"', 'a: "\\d"', 'a: "\\e\\_\\N\\0\\ \\x41"', 'a: "b\x7f"', "# \x1b[0m", 'a: "\x9f"'],
  ...["a: b\u2028c", "a: b\x85c", "# b\u2028c", 'a: "b\u2028c"', "a: |\n  b\u2028c", "a: b\ufeffc", "a: @b"],
  // Anchors and tags
  ...[
    "a: &b.c d",
    "a: &b/c d\ne: *b/c",
    "a: &b-c_1 d\ne: *b-c_1",
    "a: !!int b",
    "a: !!int 1.5",
    "a: !!bool 1",
  ],
  ...["a: !!float 1", "a: !!null b", "a: !!str 1", "a: !b c", "a: ! 1", 'a: !!int "1"', "a: !!binary /"],
  ...["a: =", "a: <<", "~: a", "1.50: a", `${"a".repeat(1025)}: b`],
];

const FILES = [
  ...[
    "%YAML 1.1\n---\n@",
    "%YAML 1.2\n---\n@",
    "%YAML 2.0\n---\n@",
    "%TAG ! a:\n---\n@",
    "@...\n%YAML 1.1\n---\n@",
  ],
  ...[
    "@---\n\ufeff@",
    "\ufeff@",
    "\ufeff---\n@",
    "---\n\ufeff@",
    "@\ufeff---\n@",
    "@---\n\ufeff# c\n@",
    "@---\n\ufeff---\n@",
  ],
  ...[
    "@--- # c\n@",
    "@---# c\n@",
    "@---\t\n@",
    "@----\n@",
    "@---: b\n",
    "@--- !!map\n@",
    "--- {kind: A, apiVersion: v1}\n",
  ],
  ...["@...\n", "@...\n---\n@", "@...\n@", "@---\n\t\n---\n@", "@---\n\t# c\n", "\t\n@", "---\n---\n@"],
  ...['{"kind":"A","apiVersion":"v1","a":"\\/"}', '---\n{"kind":"A","apiVersion":"v1","a":"\\/"}'],
  ...['{\n\t"kind":"A",\n\t"apiVersion":"v1"\n}\n\t\n', '@---\n{\n\t"kind":"A",\n\t"apiVersion":"v1"\n}\n'],
  ...[
    '{"kind":"A","apiVersion":"v1"}\n{"kind":"A","apiVersion":"v1"}',
    '# c\n{"kind":"A","apiVersion":"v1","a":"\\ud83d\\ude00"}',
  ],
  "kind: List\napiVersion: v1\nitems:\n- kind: A\n  apiVersion: v1\n\t\n- kind: A\n  apiVersion: v1\n",
];

/** One for each rule, and for its nearest neighbour that is sound. In `FILES`, @ stands for an object. */
export const FIXED_TEXTS: string[] = [
  ...BODIES.map((body) => `${HEAD}${body}\n`),
  ...FILES.map((file) => file.replaceAll("@", HEAD)),
];
