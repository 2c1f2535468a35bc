import { assertEquals, assertMatch } from "../lib/dev_deps.ts";

const [CTRL_C, CTRL_D, UP] = ["\x03", "\x04", "\x1b[A"];
const PROMPT = "podlab$ ";
const PATIENCE_MS = 60_000;

/** `podlab shell` on a pseudo-terminal, which util-linux's `script` makes. */
function openShell(podlab: string[], flags: string) {
  const command = `exec ${podlab.map((word) => `'${word}'`).join(" ")} shell ${flags}`;
  const child = new Deno.Command("script", {
    args: ["--quiet", "--return", "--command", `stty cols 120 rows 40; ${command}`, "/dev/null"],
    env: { NO_COLOR: "1", TERM: "xterm", SHELL: "/bin/sh" },
    stdin: "piped",
    stdout: "piped",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).spawn();
  const keys = child.stdin.getWriter();
  const screen = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  return {
    /** Gives what is shown until each of `awaited` has been, in order. */
    async type(text: string, ...awaited: string[]): Promise<string> {
      await keys.write(new TextEncoder().encode(text));
      let [shown, from] = ["", 0];
      for (const words of awaited) {
        while (!shown.includes(words, from)) {
          const { value, done } = await screen.read();
          if (done) throw new Error(`"${words}" never came after ${JSON.stringify(shown)}`);
          shown += value;
        }
        from = shown.indexOf(words, from) + words.length;
      }
      return shown;
    },
    async end(): Promise<number> {
      while (!(await screen.read()).done);
      await keys.close();
      return (await child.status).code;
    },
  };
}

/** Ctrl-C cancels a line or a command, and the cluster survives. It needs Linux. */
export async function assertShellAtTerminal(podlab: string[]): Promise<void> {
  const { type, end } = openShell(podlab, "--nodes 500x16cpu/64Gi");
  await type("", PROMPT);
  await type("kubectl cre", "cre");
  await type("\t", "ate ");
  await type("deployment web --image=nginx\r", "created", PROMPT);
  const state = "kubectl get deployment web --no-headers\r";

  await type("kubectl delete deployment web", "web");
  await type(CTRL_C, "^C", PROMPT);
  await type("echo 'stray\r", "> ");
  await type(CTRL_C, "^C", PROMPT);
  await type("echo 'stray\r", "> ");
  await type(CTRL_D, "looking for the closing '", PROMPT);

  await type("echo go$?; kubectl scale deployment web --replicas=50000\r", "go2");
  await type(CTRL_C, "Cancelled. The cluster and its clock are as they were", PROMPT);
  await type("while true; do sleep 60; kubectl get nodes >/dev/null; done\r", "Working: ");
  await type(CTRL_C, "Cancelled.", PROMPT);
  await type("echo $?\r", "130", PROMPT);
  assertMatch(await type(state, "0s", PROMPT), /web +1\/1 +1 +1 +0s/);

  await type("kubectl scale deployment web --replicas=3\r", "scaled", PROMPT);
  await type(UP + UP, "--no-headers");
  await type("\r", "3/3", PROMPT);
  await type("clear\r", "\x1b[2J", PROMPT);
  await type("false || exit 7\r");
  assertEquals(await end(), 7);
}
