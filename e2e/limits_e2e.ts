import { assertEquals, assertStringIncludes } from "../lib/dev_deps.ts";
import { MAX_TEXT_LENGTH } from "../lib/manifest/limits.ts";
import { inFolder, podlab } from "./process.ts";

Deno.test("a file past the size limit is refused by its name", () =>
  inFolder({ "huge.yaml": "" }, async (cwd) => {
    await Deno.truncate(`${cwd}/huge.yaml`, MAX_TEXT_LENGTH + 1);
    const { code, stdout } = await podlab(["check", "huge.yaml"], { cwd });
    assertStringIncludes(stdout, "huge.yaml: error: cannot read it: it is larger than 400 MiB");
    assertEquals(code, 2);
  }));

Deno.test("a pattern that backtracks without end is stopped, and a pipe gets no progress", async () => {
  const stdin = `echo ${"a".repeat(60)} | grep -E '(a+)+b'; echo after`;
  const { stdout, stderr } = await podlab(["run", "-"], { stdin });
  assertStringIncludes(stderr, "grep: the pattern takes too long to match");
  assertEquals([stdout, stderr.includes("Working")], ["after\n", false]);
});

Deno.test("a pattern that backtracks without end is stopped in a lesson too", () =>
  inFolder({ "slow.md": `~~~console\n$ echo ${"a".repeat(60)} | grep -E '(a+)+b'\n~~~\n` }, async (cwd) => {
    const { stderr, code } = await podlab(["run", "slow.md"], { cwd });
    assertStringIncludes(stderr, "grep: the pattern takes too long to match");
    assertEquals(code, 1);
  }));

Deno.test("a file's name is escaped in a report that goes to a pipe", async () => {
  const { stdout, stderr } = await podlab(["check", "\u001b[2J.yaml"]);
  assertStringIncludes(stdout + stderr, "\\u001b[2J.yaml");
});
