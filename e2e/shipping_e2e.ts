/** The main job, run from outside the checkout in each way that Podlab can be had. import_e2e.ts has the URL. */
import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { basename, delimiter, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import config from "../deno.json" with { type: "json" };
import shop from "../examples/shop.yaml" with { type: "text" };
import { lessons } from "../lessons/index.ts";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "../lib/dev_deps.ts";
import manifest from "../package.json" with { type: "json" };
import { assertCommand } from "./npm/command.ts";
import { assertTypes } from "./npm/types.ts";
import { assertShellAtTerminal } from "./terminal.ts";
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
import { Cluster, qosClass as sameQosClass } from "${config.name}";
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
if (qosClass({}) !== "BestEffort" || qosClass !== sameQosClass) throw new Error("qosClass");
fc.assert(fc.property(clusters(), (options) => new Cluster(options).list("Node").length > 0), { numRuns: 3 });
const files = { "shop.yaml": readFileSync("shop.yaml", "utf8") };
const { stdout, code } = new Cluster().run("podlab ${CHECK.join(" ")}", files);
process.stdout.write(stdout);
process.exitCode = code;`;

Deno.test("package.json agrees with deno.json, and with the packages that the exports import", async () => {
  const { name, version, license, exports, dependencies } = manifest;
  assertEquals([name, version, license], [config.name, config.version, config.license]);
  const built = Object.entries(config.exports).map((
    [key, path],
  ) => [key, path.replace(/^\.(.*)ts$/, "./build$1js")]);
  assertEquals(Object.entries(exports), built);

  const imports = Object.values(config.exports).map((path) => `import "${pathToFileURL(ROOT + path)}";`);
  const graph = await outputOf(
    deno(["info", "--json", `data:text/javascript,${encodeURIComponent(imports.join(""))}`]),
  );
  const imported = Array.from(
    graph.matchAll(/"specifier": "npm:(?!\/|@types\/)(@?[^@"]+)@([^/"]+)/g),
    (match) => match.slice(1),
  );
  assertEquals(dependencies, Object.fromEntries(imported));
});

Deno.test("the exports need nothing newer than ES2023, which Node.js 20 has", () =>
  inFolder(
    { "deno.json": '{ "compilerOptions": { "lib": ["es2023", "dom", "deno.ns"] } }' },
    async (folder) => {
      await outputOf(deno(["check", "--config", `${folder}/deno.json`, ...Object.values(config.exports)]));
    },
  ));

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

/** A repository with one commit of the work tree, so that a change is tested before it is committed. */
async function commitWorkTree(cwd: string): Promise<string> {
  for (const path of await projectFiles()) await cp(ROOT + path, `${cwd}/${path}`);
  const author = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((
    setting,
  ) => ["-c", setting]);
  for (const args of [["init"], ["add", "."], [...author, "commit", "--no-verify", "-m", "Test"]]) {
    await outputOf(execute("git", args, { cwd }));
  }
  return pathToFileURL(cwd).href;
}

const PROJECT = { ...FILES, "package.json": "{}", "check.mjs": IMPORTER };
const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
const NO_DENO = { deno: "#!/bin/sh\necho Deno must not be needed >&2\nexit 127\n" };

Deno.test("from a git repository", (test) =>
  inFolder({ ...FILES, ...NO_DENO }, async (folder) => {
    const [origin, clone] = [await commitWorkTree(`${folder}/origin`), `${folder}/clone`];
    await outputOf(execute("git", ["clone", origin, clone]));
    await Deno.chmod(`${folder}/deno`, 0o755);
    const env = { PATH: `${folder}${delimiter}${Deno.env.get("PATH")}` };

    const assertInstalls = async (source: string, cwd: string): Promise<string> => {
      await outputOf(execute("npm", [...INSTALL, source], { cwd, env }));
      const command = `${cwd}/node_modules/.bin/podlab`;
      await assertChecks(execute(command, CHECK, { cwd, env }), cwd);
      await assertChecks(execute("node", ["check.mjs"], { cwd, env }), cwd);
      for (const tool of ["deno", "esbuild", "typescript"]) {
        assertFalse(existsSync(`${cwd}/node_modules/${tool}`));
      }
      return command;
    };

    await test.step("Deno runs a clone, and takes no notice of its package.json", async () => {
      await assertChecks(deno(["run", "-q", "-A", "clone/cli.ts", ...CHECK], { cwd: folder }), folder);
      assertEquals(await outputOf(execute("git", ["status", "--short", "--ignored"], { cwd: clone })), "");
    });

    // One build makes both packages, so they share out the slower checks.
    await test.step("npm installs the URL, as a command and a typed library", () =>
      inFolder(PROJECT, async (cwd) => {
        await assertCommand(await assertInstalls(`git+${origin}`, cwd), { cwd, env });
        await assertTypes(cwd);
      }));

    await test.step("npm installs the tarball, which Deno can use too", () =>
      inFolder(PROJECT, async (cwd) => {
        await outputOf(deno(["task", "pack"], { cwd: clone }));
        const tarball = `${clone}/dist/podlab.tgz`;
        const paths = (await outputOf(execute("tar", ["tzf", tarball]))).trim().split("\n");
        assert(paths.includes("package/build/mod.d.ts"));
        const wanted = /^package\/(build\/.*\.(js|d\.ts)|cli\.js|package\.json|LICENSE|README\.md)$/;
        assertEquals(paths.filter((path) => !wanted.test(path)), []);

        const command = await assertInstalls(tarball, cwd);
        if (Deno.build.os === "linux") await assertShellAtTerminal([command]);
        await assertChecks(deno(["run", "-A", "check.mjs"], { cwd }), cwd);
        await assertChecks(deno(["run", "-A", `node_modules/${config.name}/cli.js`, ...CHECK], { cwd }), cwd);
      }));
  }));
