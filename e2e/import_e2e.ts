/** Podlab by URL, from a folder that has no config, with no permission but --allow-import. */
import { assertEquals, assertStringIncludes } from "../lib/dev_deps.ts";
import { deno, inFolder, ROOT } from "./process.ts";

const POD =
  "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [{name: web, image: nginx}]}\n";

// Deno caches by URL, and a port can come round again, so each run fetches the project afresh.
const run = (origin: string) => ["run", "-q", "--allow-import", `--reload=${origin}`];

async function serving(use: (origin: string) => Promise<void>): Promise<void> {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    const { pathname } = new URL(url);
    const type = pathname.endsWith(".ts")
      ? "application/typescript"
      : pathname.endsWith(".json")
      ? "application/json"
      : "text/plain";
    const body = await Deno.readFile(ROOT + pathname.slice(1)).catch(() => undefined);
    return new Response(body, { status: body ? 200 : 404, headers: { "content-type": type } });
  });
  try {
    await use(`http://127.0.0.1:${server.addr.port}`);
  } finally {
    await server.shutdown();
  }
}

Deno.test("a script imports mod.ts by URL and schedules a pod", () =>
  serving((origin) => {
    const script = `import { Cluster } from "${origin}/mod.ts";
      const cluster = new Cluster();
      cluster.apply(${JSON.stringify(POD)});
      console.log(cluster.list("Pod").find((pod) => pod.metadata.name === "web").spec.nodeName);`;
    return inFolder({ "place.js": script }, async (cwd) => {
      const { code, stdout, stderr } = await deno([...run(origin), "place.js"], { cwd });
      assertEquals([code, stderr], [0, ""]);
      assertStringIncludes(stdout, "node");
    });
  }));

Deno.test("a script imports each light export by URL", () =>
  serving((origin) => {
    const script = `for (const name of ["qos", "quota", "hpa", "eviction", "scheduler"]) {
      const offered = Object.keys(await import("${origin}/" + name + ".ts"));
      console.log(offered.filter((key) => !key.endsWith("Error")).join(" "));
    }`;
    return inFolder({ "light.js": script }, async (cwd) => {
      const stdout = "qosClass\napplyLimitRanges checkQuota quotaUsage\nrecommendReplicas\n" +
        "evictionOrder oomScoreAdj shareCpu\nschedule\n";
      assertEquals(await deno([...run(origin), "light.js"], { cwd }), { code: 0, stdout, stderr: "" });
    });
  }));

Deno.test("cli.ts runs by URL", () =>
  serving((origin) =>
    inFolder({ "web.yaml": POD }, async (cwd) => {
      const cli = [...run(origin), `${origin}/cli.ts`];
      const checked = await deno([...cli, "check", "-"], { cwd, stdin: POD });
      assertEquals([checked.code, checked.stderr], [0, ""]);
      assertStringIncludes(checked.stdout, "OK: 1 of 1 pod running");

      const typed = await deno([...cli, "shell"], { cwd, stdin: "kubectl run web --image=nginx\n" });
      assertEquals(typed, { code: 0, stdout: "pod/web created\n", stderr: "" });

      const listed = await deno([...cli, "learn"], { cwd });
      assertEquals([listed.code, listed.stderr], [0, ""]);

      const denied = await deno([...cli, "check", "web.yaml"], { cwd });
      assertEquals(denied.code, 2);
      assertStringIncludes(denied.stdout, "--allow-read");
    })
  ));
