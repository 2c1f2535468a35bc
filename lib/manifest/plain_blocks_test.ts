import { mix } from "../base/hash.ts";
import { assertEquals } from "../dev_deps.ts";
import { plainBlockReader } from "./plain_blocks.ts";
import { toYaml } from "./print.ts";
import { readYaml } from "./yaml.ts";

Deno.test("the short cut reads what kubectl prints", () => {
  const value = [{
    metadata: { labels: { n1: "1", "a/b": "c d" }, fieldsV1: { ".": {}, 'k:{"name":"app"}': {} } },
    spec: { containers: [{ args: ["--port=80", "*"], ports: [], image: "a:1" }, { tty: true }], x: null },
  }];
  assertEquals(plainBlockReader()(toYaml(value)), value);
});

const LEADS = ["", "", "  ", "  ", "    ", " ", "- ", "  - ", "- - "];
const KEYS = ["a: ", "b: ", "c: ", "d:", "y: ", "f:x: ", "__proto__: ", "010: ", "null: ", "<<: ", ""];
const VALUES = ["", "", "", "x", "x y", "-1", "0644", "no", "{}", "[]", '"1"', "'a: b'", "--x", "a:b", "a#b"];
const ODD_VALUES = ["x #y", "x: y", "x ", "|", "&a x", ".inf", '"\\n"', "'a''b'", "-", "...", "---", "\tx"];

Deno.test("whatever the short cut reads, the full parser reads the same", () => {
  const read = plainBlockReader();
  let [state, accepted] = [0, 0];
  const pick = <T>(choices: T[]): T => choices[(mix(++state, 1) >>> 0) % choices.length];
  const line = (): string => pick(LEADS) + pick(KEYS) + pick(pick([VALUES, VALUES, VALUES, ODD_VALUES]));
  for (let run = 0; run < 30_000; run++) {
    const text = ["- top:", ...Array.from({ length: pick([1, 2, 3, 4]) }, line), ""].join("\n")
      .replaceAll(": \n", ":\n");
    const value = read(text);
    if (value === undefined) continue;
    accepted++;
    assertEquals([text, { value, warnings: [] }], [text, readYaml({ text, line: 1 }, { spent: 0 })]);
  }
  assertEquals(accepted > 1000, true);
});
