/** Shows that laws and myths can fail, by running faulty ones in a test run of their own. */
import { assertMatch, assertStringIncludes } from "../lib/dev_deps.ts";
import { deno, inFolder } from "./process.ts";

const CHAPTER = `
import { law, myth } from "${import.meta.resolve("../props/law.ts")}";
import { assert, fc } from "${import.meta.resolve("../lib/dev_deps.ts")}";
const digits = { when: "Always.", lesson: "01", given: fc.nat(9) };
law({ ...digits, says: "true", reaches: { odd: 0.2 }, holds: (n, seen) => seen("odd", n % 2 === 1) });
law({ ...digits, says: "false", script: (n) => "sleep " + n, holds: (n) => assert(n < 5) });
law({ ...digits, says: "lucky", reaches: { big: 0.2 }, holds: (n, seen) => seen("big", n > 9) });
myth({ ...digits, says: "refuted", holds: (n) => assert(n < 5) });
myth({ ...digits, says: "unrefuted", holds: (n) => assert(n < 10) });
myth({ ...digits, says: "crashing", holds: (n) => n.missing.field });
`;

Deno.test("a law fails if it is false or untried, and a myth unless an assertion refutes it", () =>
  inFolder({ "chapter_test.js": CHAPTER }, async (folder) => {
    const { stdout } = await deno(["test", "--no-check", `${folder}/chapter_test.js`]);
    for (const name of ["true", "Myth: refuted"]) assertStringIncludes(stdout, `\n${name} ... ok`);
    for (const name of ["false", "lucky", "Myth: unrefuted", "Myth: crashing"]) {
      assertStringIncludes(stdout, `\n${name} ... FAILED`);
    }
    assertMatch(stdout, /seed 1,.*\n.*podlab run.*\n\nsleep 5\n/);
    assertStringIncludes(stdout, `"big" came up in 0 of 100 cases`);
  }));
