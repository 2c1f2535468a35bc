/**
 * Runs a script under bash and the real kubectl, against a served cluster. The server is in this process, so
 * that it can break ties between nodes as the recorded scheduler did.
 */
import { dirname } from "node:path";
import { kubeconfigText } from "../../../lib/serve/server/kubeconfig.ts";
import { startServer } from "../../../lib/serve/server/server.ts";
import { sleep as advance } from "../../../lib/world/loop.ts";
import type { World } from "../../../lib/world/world.ts";
import { sleep } from "../../../props/conformance/harness/waiting.ts";
import { type Bash, startBash } from "../../../props/conformance/scripts/bash.ts";
import { followTies, observedWorld } from "../../../props/conformance/scripts/model.ts";
import { createObserver } from "../../../props/conformance/scripts/observer.ts";
import { BACKGROUND_MS } from "../../../props/conformance/scripts/real.ts";
import type { Result, Script, Transcript } from "../../../props/conformance/scripts/script.ts";
import { deno, outputOf, PODLAB } from "../../process.ts";
import { findClient } from "../programs.ts";
import { clientEnv, writeFiles } from "../served.ts";

/** `podlab` finds the served cluster through KUBECONFIG, unless it is given files to look at. */
const FUNCTIONS = `podlab() { "$DENO" ${PODLAB.map((word) => `'${word}'`).join(" ")} "$@"; }
sleep() { podlab sleep --kubeconfig "$KUBECONFIG" "$@"; }`;

const WAITS = /\b(?:wait|drain|delete|rollout status) /;
const PATIENCE_SECONDS = 3;

/** Lets a stopped clock follow the real one, once a command is plainly waiting for it. Gives a way to stop. */
function runClock(world: World): () => void {
  let waited = 0;
  const timer = setInterval(() => ++waited > PATIENCE_SECONDS && advance(world, 1), 1000);
  return () => clearInterval(timer);
}

export interface Shell extends Bash {
  world: World;
}

/** A bash in `cwd` whose kubectl reaches `world`. `speed` is that of `podlab serve`. */
export async function openShell(world: World, cwd: string, speed: number): Promise<Shell> {
  const kubectl = await findClient("kubectl");
  const home = await Deno.makeTempDir({ prefix: "podlab-home-" });
  const server = await startServer(world, { port: 0, speed });
  await Deno.writeTextFile(`${home}/kubeconfig`, kubeconfigText(server), { mode: 0o600 });
  const bash = await startBash(cwd, home, {
    ...clientEnv(home, `${home}/kubeconfig`),
    PATH: `${dirname(kubectl)}:${Deno.env.get("PATH")}`,
    DENO: Deno.execPath(),
    DENO_DIR: await denoCache(),
  });
  await bash.run(FUNCTIONS);
  return {
    ...bash,
    world,
    async run(command) {
      const stopClock = speed === 0 && WAITS.test(command) ? runClock(world) : undefined;
      const code = await bash.run(command).finally(stopClock);
      if (command.endsWith("&")) await sleep(BACKGROUND_MS);
      return code;
    },
    async close() {
      await bash.close();
      await server.close();
      await Deno.remove(home, { recursive: true });
    },
  };
}

let cache: Promise<string> | undefined;

/** With another home folder, Deno would fetch Podlab's dependencies again. */
function denoCache(): Promise<string> {
  return cache ??= outputOf(deno(["info", "--json"])).then((text) => JSON.parse(text).denoDir);
}

export async function replay({ steps }: Script, real: Transcript): Promise<Transcript> {
  const cwd = await Deno.makeTempDir({ prefix: "podlab-replay-" });
  const observer = createObserver();
  const results: Result[] = [];
  // A script that counts seconds must not count those that a busy machine takes to start `sleep`.
  const speed = steps.some((step) => step.type === "command" && /(?:^|; )sleep /m.test(step.text)) ? 0 : 1;
  let shell: Shell | undefined;
  try {
    for (const step of steps) {
      if (step.type === "file") await writeFiles(cwd, { [step.name]: step.text });
      else if (step.type === "cluster") {
        await shell?.close();
        const read = (file: string): string => Deno.readTextFileSync(`${cwd}/${file}`);
        const world = observedWorld(step, read, observer, Math.floor(Date.now() / 1000));
        shell = await openShell(world, cwd, speed);
      } else {
        observer.bindings.length = 0;
        followTies(shell!.world, observer, real.results[results.length]?.bindings ?? []);
        const code = await shell!.run(step.text);
        results.push({ output: await shell!.takeOutput(), code });
      }
    }
  } finally {
    await shell?.close();
    await Deno.remove(cwd, { recursive: true });
  }
  return { results, aliases: Object.fromEntries(observer.aliases) };
}
