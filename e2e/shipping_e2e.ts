/** The main job, run from outside the checkout in each way that Podlab can be had. import_e2e.ts has the URL. */
import { cp } from "node:fs/promises";
import { basename, delimiter, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import config from "../deno.json" with { type: "json" };
import shop from "../examples/shop.yaml" with { type: "text" };
import { lessons } from "../lessons/index.ts";
import { assert, assertEquals, assertStringIncludes } from "../lib/dev_deps.ts";
import { deno, execute, inFolder, type Outcome, outputOf, podlab, projectFiles, ROOT } from "./process.ts";

const CHECK = ["check", "shop.yaml", "--drain-each", "--rollout"];
const FILES = { "shop.yaml": shop };

/** Holds a run to what the checkout itself answers in the same folder. */
async function assertChecks(running: Promise<Outcome>, cwd: string): Promise<void> {
  const [actual, expected] = await Promise.all([running, podlab(CHECK, { cwd })]);
  assertStringIncludes(expected.stdout, "pod/db is Pending");
  assertEquals(actual, expected);
}

const IMPORTER = `import { readFileSync } from "node:fs";
import { get } from "node:https";
import process from "node:process";
import { Cluster } from "${config.name}";
import { clusters, fc } from "${config.name}/arbitraries";
import { qosClass } from "${config.name}/qos";
import { serve } from "${config.name}/serve";

const server = await serve(new Cluster());
const status = await new Promise((resolve) => {
  const options = { ca: server.certificate, headers: { Authorization: "Bearer " + server.token } };
  get(server.url + "/api/v1/nodes", options, (response) => resolve(response.resume().statusCode));
});
await server.close();
if (status !== 200) throw new Error("serve");
if (qosClass({}) !== "BestEffort") throw new Error("qosClass");
fc.assert(fc.property(clusters(), (options) => new Cluster(options).list("Node").length > 0), { numRuns: 3 });
const files = { "shop.yaml": readFileSync("shop.yaml", "utf8") };
const { stdout, code } = new Cluster().run("podlab ${CHECK.join(" ")}", files);
process.stdout.write(stdout);
process.exitCode = code;`;

Deno.test("the tarball", (test) =>
  inFolder({ ...FILES, "package.json": "{}", "check.mjs": IMPORTER }, async (cwd) => {
    await outputOf(deno(["pack", "--allow-dirty", "--no-source-maps", "--output", `${cwd}/podlab.tgz`]));
    const flags = ["--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts"];
    await outputOf(execute("npm", ["install", ...flags, "./podlab.tgz"], { cwd }));

    await test.step("holds no tests, recordings or tools", async () => {
      const paths = (await outputOf(execute("tar", ["tzf", "podlab.tgz"], { cwd }))).split("\n");
      assert(paths.includes("package/mod.d.ts"));
      const unwanted =
        /_test\.|_bench\.|\/test_|testing\.|dev_deps|\.jsonl$|\/(e2e|tools|bench|conformance)\//;
      assertEquals(paths.filter((path) => unwanted.test(path)), []);
    });
    await test.step("is a library for Node.js", () =>
      assertChecks(execute("node", ["check.mjs"], { cwd }), cwd));
    await test.step("is a library for Deno", () =>
      assertChecks(deno(["run", "-A", "check.mjs"], { cwd }), cwd));
    await test.step("is a command for Deno", () =>
      assertChecks(deno(["run", "-A", `node_modules/${config.name}/cli.js`, ...CHECK], { cwd }), cwd));
  }));

Deno.test("the library needs nothing newer than ES2023, which Node.js 20 has", () =>
  inFolder({ "deno.json": '{ "compilerOptions": { "lib": ["es2023", "dom"] } }' }, async (folder) => {
    await outputOf(deno(["check", "--config", `${folder}/deno.json`, "mod.ts", "arbitraries.ts"]));
  }));

Deno.test("deno install -g gives a command", () =>
  inFolder(FILES, async (cwd) => {
    await outputOf(deno(["install", "-gA", "--root", cwd, "-n", "podlab", "cli.ts"]));
    // The command looks for deno on PATH.
    const env = { PATH: `${dirname(Deno.execPath())}${delimiter}${Deno.env.get("PATH")}` };
    const installed = (args: string[]): Promise<Outcome> => execute(`${cwd}/bin/podlab`, args, { cwd, env });
    await assertChecks(installed(CHECK), cwd);
    assertStringIncludes(await outputOf(installed(["--version"])), `podlab ${config.version} `);
    assertStringIncludes(await outputOf(installed(["learn"])), basename(lessons[0].file, ".md"));
  }));

Deno.test("a clone of a git URL runs", () =>
  inFolder(FILES, async (cwd) => {
    // The origin is a commit of the work tree, so that a change is tested before it is committed.
    const origin = `${cwd}/origin`;
    for (const path of await projectFiles()) await cp(ROOT + path, `${origin}/${path}`);
    const author = [
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "commit.gpgsign=false",
    ];
    for (const args of [["init"], ["add", "."], [...author, "commit", "--no-verify", "-m", "Test"]]) {
      await outputOf(execute("git", args, { cwd: origin }));
    }
    await outputOf(execute("git", ["clone", pathToFileURL(origin).href, "clone"], { cwd }));
    await assertChecks(deno(["run", "-q", "-A", "--frozen", "clone/cli.ts", ...CHECK], { cwd }), cwd);
  }));
