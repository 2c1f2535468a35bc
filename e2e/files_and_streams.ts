/** Odd files and failing streams, which the command meets alike on Deno and on Node. */
import { assertEquals, assertMatch } from "../lib/dev_deps.ts";
import { execute, inFolder } from "./process.ts";

const POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: x}]}\n";
const ONE_POD = /\nOK: 1 of 1 pod running, in a cluster of \d nodes\.\n0$/;
const NO_SPACE = "cannot write it: no space left on device";

/** A dump's names are never validated. */
const FORGED = '"a\\nforged\\n::error::forged"';
const HOSTILE_INPUT = `
{apiVersion: v1, kind: Node, metadata: {name: ${FORGED}, uid: a, resourceVersion: "1"}, status: {allocatable: {pods: 9}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, uid: b, resourceVersion: "2"}, spec: {nodeName: ${FORGED}, containers: [{name: a, image: x}]}}
---
{apiVersion: example.com/v1, kind: Cache, metadata: {name: a}}`;
const HOSTILE_RULE =
  `{apiVersion: podlab/v1, kind: OperatorRule, for: Cache.example.com, assumes: [${FORGED}], makes: []}`;

/** Makes both of a command's pipes non-blocking, as a parent that shares them may. */
const NON_BLOCKING =
  `perl -MFcntl -e 'fcntl($_, F_SETFL, O_NONBLOCK) or die for *STDIN, *STDOUT; exec @ARGV' --`;

/** Each script runs beside a.yaml. Its output ends with its exit code. */
const CASES: [script: string, expected: RegExp][] = [
  [
    `mkdir ..2026; mv a.yaml ..2026; ln -s ..2026 ..data; ln -s ..data/a.yaml a.yaml; ln -s a.yaml b.yaml
     ln -s . x; ln -s . y; ln -s self self; ln -s nowhere notes; mkfifo pipe
     "$@" check . x/a.yaml ..data /dev/null`,
    ONE_POD,
  ],
  [`"$@" check <(cat a.yaml)`, ONE_POD],
  [
    `mkfifo values.yaml; ln -s nowhere gone.yaml; "$@" check . /dev/zero`,
    /zero: .*it is a device.*\ngone.yaml: .*no such file.*\nvalues.yaml: .*it is a pipe[^]*\n2$/,
  ],
  [`mkfifo podlab.yaml; "$@" check a.yaml`, /^error: podlab.yaml: it is a pipe.*\n2$/],
  [`mkdir -p $(printf 'd/%.0s' {1..101}); "$@" check .`, /nest more than 100 deep[^]*\n2$/],
  [`"$@" check a.yaml >/dev/full`, new RegExp(`^error: stdout: ${NO_SPACE}\n2$`)],
  [`"$@" check a.yaml --html /dev/full >/dev/null`, new RegExp(`^error: /dev/full: ${NO_SPACE}\n2$`)],
  [`echo 'echo a >&2' | "$@" run - 2>/dev/full`, /^2$/],
  [`"$@" check a.yaml --nodes $'a\\n::error::b ##[c]'`, /^error: .*a\\n::error::b #\\u0023\[c\].*\n2$/],
  ...["check", "map", "why pod/a -f"].map((command): [string, RegExp] => [
    `"$@" ${command} <(echo '${HOSTILE_INPUT}') --rules <(echo '${HOSTILE_RULE}')`,
    /^(?![^]*\n\s*(::|forged))[^]*forged[^]*\n[01]$/,
  ]),
  ...["run -", "shell"].map((command): [string, RegExp] => [
    `(echo -n 'seq '; sleep 1; echo 50000) | ${NON_BLOCKING} "$@" ${command} | (read -r; sleep 0.3; cmp - <(seq 2 50000))`,
    /^0$/,
  ]),
];

/** `command` is the words that start Podlab. */
export async function assertFilesAndStreams(command: string[]): Promise<void> {
  for (const [script, expected] of CASES) {
    await inFolder({ "a.yaml": POD }, async (cwd) => {
      const whole = `exec 2>&1; set -o pipefail; ${script}; echo -n $?`;
      const { stdout, code } = await execute("bash", ["-c", whole, "bash", ...command], { cwd });
      assertEquals(code, 0);
      assertMatch(stdout, expected, script);
    });
  }
}
