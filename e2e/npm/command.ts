/** The command on Node.js answers as the checkout does on Deno. */
import { assertEquals, assertStringIncludes } from "../../lib/dev_deps.ts";
import { assertFilesAndStreams } from "../files_and_streams.ts";
import { execute, outputOf, podlab, ROOT, type Setting } from "../process.ts";

const BLOG = `${ROOT}examples/blog.yaml`;

/** Arguments, stdin and the exit code. */
const CASES: [string, string, number][] = [
  // More than a pipe holds at once.
  ["check - -o json", Deno.readTextFileSync(BLOG) + "# padding\n".repeat(20_000), 0],
  ["check nowhere.yaml shop.yaml/below", "", 2],
  ["why pod/db -f shop.yaml", "", 0],
  [`size ${BLOG} --nodes 1x2cpu/4Gi -o json`, "", 0],
  [`diff ${BLOG} shop.yaml -o sarif`, "", 1],
  ["run .", "", 2],
  ["run -", "kubectl get nodes -o yaml > nodes.yaml; kubectl apply -f nodes.yaml; exit 7", 7],
  [`run ${ROOT}lessons/11-qos-classes.md`, "", 0],
  ["shell", "kubectl run web --image=nginx\nkubectl get pods | grep 'w.b'\n", 0],
  ["learn 1 --challenge", "podlab solved\n", 1],
];

export async function assertCommand(command: string, setting: Setting): Promise<void> {
  for (const [line, stdin, code] of CASES) {
    const run = [line.split(" "), { ...setting, stdin }] as const;
    const actual = await execute(command, ...run);
    assertEquals(actual, await podlab(...run), line);
    assertEquals(actual.code, code, line);
  }

  const bash = (script: string) => outputOf(execute("bash", ["-c", script, command], setting));
  const closedPipe = `echo 'while true; do echo hi; done' | "$0" run - | head -1; echo "\${PIPESTATUS[1]}"`;
  assertEquals(await bash(closedPipe), "hi\n141\n");

  await assertFilesAndStreams([command]);

  const served = await bash(`
    "$0" serve shop.yaml --kubeconfig served >/dev/null &
    while [ ! -e served ] && kill -0 $!; do sleep 0.1; done
    KUBECONFIG=served "$0" why pod/db
    kill -INT $!
    wait $! && [ ! -e served ]`);
  assertStringIncludes(served, "pod/db is Pending");
}
