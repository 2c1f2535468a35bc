import { assertEquals } from "../dev_deps.ts";
import { emptyWorld } from "../world/world.ts";
import { createSession, isComplete, runScript } from "./session.ts";
import { testShell } from "./testing.ts";

/** Scripts, with the output and the exit code that bash gives. */
const CASES: [string, string, number][] = [
  [
    'x="a  b"; for i in $x "$x" {1..2} n{a,b}; do echo "<$i>"; done',
    "<a>\n<b>\n<a  b>\n<1>\n<2>\n<na>\n<nb>\n",
    0,
  ],
  ["cat <<-E | tr a-z A-Z\n\tv $((2+3*4)) \\$x $(echo y)\n\tE", "V 14 $X Y\n", 0],
  ["cat <<'E'\n$x\nE", "$x\n", 0],
  ["set -e; false && echo a; ! true; echo $?; false; echo b", "1\n", 1],
  ["echo a >f; echo b >>f; while read l; do printf '%-3s%02d\\n' $l 7; done <f", "a  07\nb  07\n", 0],
  ["seq 12 | sort -rn | head -3 | sed 's/1\\(.\\)/<\\1&>/' | grep -A1 '<2' ", "<212>\n<111>\n", 0],
  [
    "printf 'a:1\\na:2\\nb:3\\n' | cut -d: -f1 | uniq -c | tail -n +1; echo a b | wc",
    "      2 a\n      1 b\n      1       2       4\n",
    0,
  ],
  ['if [ 1 -gt 2 ]; then echo a; elif test -z "$u"; then p=pod/web; echo ${p#*/} ${u:-d}; fi', "web d\n", 0],
  ['x=$(exit 3); echo $?; (y=1); echo "$y" 2>&1 \\\n z; exit 4', "3\n z\n", 4],
];

Deno.test("scripts behave as in bash", () => {
  for (const [script, output, status] of CASES) {
    let printed = "";
    const write = (text: string): void => void (printed += text);
    const code = runScript(createSession(emptyWorld(1, [])), script, { out: write, err: write });
    assertEquals([printed, code], [output, status], script);
  }
});

Deno.test("open constructs ask for more lines", () => {
  assertEquals(
    ["cat <<E", "echo 'a", "echo \\", "for x in a; do", "true |", "fi", "echo"].filter(isComplete),
    ["fi", "echo"],
  );
});

Deno.test("blanks at the end of a line spoil neither a heredoc nor a continuation", () => {
  assertEquals(testShell().run("cat <<EOF  \nx\nEOF  \necho a \\  \n  b  \n").text, "x\na b\n");
});
