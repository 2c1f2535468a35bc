/** The real k9s against `podlab serve`, in a tmux server of its own. */
import { waitFor } from "../../props/conformance/harness/waiting.ts";
import { execute, outputOf } from "../process.ts";
import { findClient } from "./programs.ts";
import { QUICK, withServed, writeFiles } from "./served.ts";

const hasTmux = (await execute("sh", ["-c", "command -v tmux"])).code === 0;

Deno.test({
  name: "k9s lists, describes and follows pods (needs tmux)",
  ignore: QUICK || !hasTmux,
  fn: () =>
    withServed({ args: ["--nodes", "2x4cpu/16Gi"] }, async ({ run, env, folder }) => {
      const tmux = (...args: string[]) =>
        outputOf(execute("tmux", ["-u", "-S", `${folder}/tmux`, "-f", "/dev/null", ...args], { env }));
      const kubectl = (...args: string[]) => outputOf(run("kubectl", args));
      async function see(pattern: RegExp): Promise<void> {
        let screen = "";
        await waitFor(
          `${pattern} in k9s`,
          async () => pattern.test(screen = await tmux("capture-pane", "-p")),
        )
          .catch((cause) => Promise.reject(new Error(`No ${pattern} in:\n${screen}`, { cause })));
      }
      // Otherwise k9s asks the internet for its latest version.
      await writeFiles(env.XDG_CONFIG_HOME, { "k9s/config.yaml": "k9s: { skipLatestRevCheck: true }\n" });
      await kubectl("run", "chatty", "--image=busybox", "--", "sh", "-c", "echo hello there; sleep 3600");
      await tmux(
        "new-session",
        "-d",
        "-x",
        "180",
        "-y",
        "40",
        await findClient("k9s"),
        "--splashless",
        "-c",
        "pods",
      );
      try {
        await see(/chatty .*1\/1 +Running/);
        await tmux("send-keys", "d");
        await see(/Node: +node-\d/);
        await tmux("send-keys", "Escape");
        await see(/chatty .*1\/1 +Running/);
        await tmux("send-keys", "l");
        await see(/hello there/);
        await tmux("send-keys", "Escape");
        await kubectl("run", "late", "--image=nginx");
        await see(/late .*1\/1 +Running/);
        await kubectl("delete", "pod", "chatty", "--wait=false");
        await see(/chatty .*Terminating/);
      } finally {
        await tmux("kill-server");
      }
    }),
});
