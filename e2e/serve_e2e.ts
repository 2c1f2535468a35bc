/** `podlab serve` as a process: its kubeconfig, its signals, and the commands that reach it. */
import { existsSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import shop from "../examples/shop.yaml" with { type: "text" };
import { assert, assertEquals, assertFalse, assertStringIncludes } from "../lib/dev_deps.ts";
import { accessIn, kubeconfigText } from "../lib/serve/server/kubeconfig.ts";
import { Cluster } from "../mod.ts";
import { serve } from "../serve.ts";
import { deno, inFolder, type Outcome, outputOf, PODLAB, podlab, spawnDeno } from "./process.ts";

const SERVE = ["serve", "--kubeconfig", "kc"];
const FOREIGN = "apiVersion: v1\nkind: Config\nclusters: []\n";

/** Calls `use` once the folder has a new `kc`, and then sends the signal. */
async function whileServing(
  cwd: string,
  args: string[],
  signal: Deno.Signal,
  use: (kubeconfig: string) => Promise<void>,
): Promise<Outcome> {
  const read = (): Promise<string> => Deno.readTextFile(`${cwd}/kc`).catch(() => "");
  const stale = await read();
  const child = spawnDeno([...PODLAB, ...SERVE, ...args], cwd);
  await child.stdin.close();
  let hasEnded = false;
  const output = child.output().finally(() => hasEnded = true);
  try {
    while (!hasEnded && ["", stale].includes(await read())) await delay(20);
    if (hasEnded) throw new Error(new TextDecoder().decode((await output).stderr));
    await use(await read());
  } finally {
    if (!hasEnded) child.kill(signal);
  }
  const { code, stdout, stderr } = await output;
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

async function assertRefused(running: Promise<Outcome>, words: string): Promise<void> {
  const { code, stderr } = await running;
  assertStringIncludes(stderr, words);
  assertEquals(code, 2);
}

Deno.test("serve applies its paths, takes commands, and stops with a watch open", () =>
  inFolder({ "shop.yaml": shop, "load.csv": "time,cpu\n0,300m\n" }, async (cwd) => {
    let watched: Promise<unknown> | undefined;
    const { code, stderr } = await whileServing(cwd, ["shop.yaml"], "SIGINT", async (text) => {
      assertEquals(Deno.statSync(`${cwd}/kc`).mode! & 0o777, 0o600);
      const { url, certificate, token } = accessIn(text)!;
      const client = Deno.createHttpClient({ caCerts: [certificate] });
      const get = (path: string) =>
        fetch(url + path, { client, headers: { Authorization: `Bearer ${token}` } });
      const { metadata } = await (await get("/api/v1/namespaces/default/pods/db")).json();
      assert(Math.abs(Date.parse(metadata.creationTimestamp) - Date.now()) < 600_000);
      watched = (await get("/api/v1/pods?watch=1")).text().catch(() => {}).finally(() => client.close());

      const run = (line: string) => podlab([...line.split(" "), "--kubeconfig", "kc"], { cwd });
      const quiet = { code: 0, stdout: "", stderr: "" };
      assertEquals(await run("load deployment/web --profile load.csv"), quiet);
      assertEquals(await run("fail node/ssd-1"), { ...quiet, stdout: "node/ssd-1 failed\n" });
      assertEquals(await run("sleep 2m"), quiet);
      assertStringIncludes((await podlab(["map"], { cwd, env: { KUBECONFIG: "kc" } })).stdout, "NotReady");
      assertEquals(await run("why pod/nope"), new Cluster().run("podlab why pod/nope"));
      await assertRefused(podlab(SERVE, { cwd }), `kc: the server at ${url} is using it`);
    });
    await watched;
    assertEquals({ code, stderr }, { code: 0, stderr: "" });
    assertEquals(Array.from(Deno.readDirSync(cwd), ({ name }) => name).sort(), ["load.csv", "shop.yaml"]);
  }));

Deno.test("serve replaces a stale kubeconfig of its own, and keeps one that was added to", async () => {
  const gone = await serve(new Cluster());
  await gone.close();
  await inFolder({ kc: kubeconfigText({ ...gone, namespace: "shop" }) }, async (cwd) => {
    await assertRefused(podlab(["sleep", "1", "--kubeconfig", "kc"], { cwd }), "podlab serve is not running");
    const edit = (text: string) => Deno.writeTextFile(`${cwd}/kc`, `${text}# mine\n`);
    const { code, stderr } = await whileServing(cwd, [], "SIGTERM", edit);
    assertEquals({ code, stderr }, { code: 0, stderr: "kc has been edited, so it stays.\n" });
    await assertRefused(podlab(SERVE, { cwd }), "kc: it has been edited since Podlab wrote it");
  });
});

Deno.test("serve leaves alone ~/.kube/config and files that it did not write", () =>
  inFolder({ kc: FOREIGN }, async (cwd) => {
    Deno.mkdirSync(`${cwd}/.kube`);
    Deno.symlinkSync(".kube", `${cwd}/folder`);
    Deno.symlinkSync(".kube/config", `${cwd}/link`);
    const DENO_DIR = JSON.parse(await outputOf(deno(["info", "--json"]))).denoDir;
    const to = (path: string) =>
      podlab(["serve", "--kubeconfig", path], { cwd, env: { HOME: cwd, DENO_DIR } });
    for (const path of [".kube/config", "folder/config", "link"]) {
      await assertRefused(to(path), "never touches ~/.kube/config");
    }
    await assertRefused(to("kc"), "kc: it exists, and Podlab did not write it");
    await assertRefused(podlab(["map", "--kubeconfig", "kc"], { cwd }), "so nothing was sent");
    assertEquals(Deno.readTextFileSync(`${cwd}/kc`), FOREIGN);
    assertEquals([...Deno.readDirSync(`${cwd}/.kube`)], []);
  }));

Deno.test("serve writes no kubeconfig after a bad manifest, or on a port in use", () =>
  inFolder(
    { "bad.yaml": "apiVersion: v1\nkind: Pod\nmetadata: { name: a }\nspec: { typo: 1 }\n" },
    async (cwd) => {
      await assertRefused(podlab([...SERVE, "bad.yaml"], { cwd }), "bad.yaml:4: error");
      using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
      await assertRefused(podlab([...SERVE, `--port=${taken.addr.port}`], { cwd }), "it is in use");
      assertFalse(existsSync(`${cwd}/kc`));
    },
  ));

Deno.test("serve says at once that a Job with an unknown command will never end", () => {
  const pod = "{restartPolicy: Never, containers: [{name: a, image: app, command: [migrate]}]}";
  const cronJob = `{apiVersion: batch/v1, kind: CronJob, metadata: {name: often},
    spec: {schedule: "@hourly", jobTemplate: {spec: {template: {spec: ${pod}}}}}}`;
  return inFolder({ "job.yaml": cronJob }, async (cwd) => {
    const { stderr } = await whileServing(cwd, ["job.yaml"], "SIGKILL", async () => {
      await outputOf(podlab(["sleep", "3h", "--kubeconfig", "kc"], { cwd }));
    });
    assertEquals(stderr.match(/will never end.*--finish-after/g)?.length, 1, stderr);
  });
});
