import { assert, assertEquals, assertMatch, assertStringIncludes } from "../lib/dev_deps.ts";
import { inFolder, PODLAB, podlab, spawnDeno } from "./process.ts";

const POD =
  "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [{name: web, image: nginx}]}\n";

Deno.test("the README's first command finds the Pending pod, and exits 1", async () => {
  const { code, stdout, stderr } = await podlab(["check", "examples/shop.yaml"]);
  assertEquals([code, stderr], [1, ""]);
  assertStringIncludes(stdout, "pod/db is Pending");
});

Deno.test("check reads stdin, and exits 0 when every pod runs", async () => {
  const { code, stdout } = await podlab(["check", "-", "-o", "json", "-n", "shop"], { stdin: POD });
  assertEquals(code, 0);
  const [pod, ...others] = JSON.parse(stdout).pods;
  assertEquals([pod.namespace, pod.name, pod.qosClass, others], ["shop", "web", "BestEffort", []]);
});

Deno.test("check reads a folder, and takes its nodes from a file", async () => {
  await inFolder({ "web.yaml": POD, "notes.txt": "not: [yaml" }, async (folder) => {
    const { code, stdout } = await podlab(["check", folder, "--nodes", "examples/shop.yaml"]);
    assertEquals(code, 0);
    assertStringIncludes(stdout, "gpu-1");
  });
});

Deno.test("bad input and bad usage exit 2, with a cause and no stack trace", async () => {
  const cases: [string[], string][] = [
    [["check", "missing.yaml"], "missing.yaml"],
    [["check", "-"], "found no objects"],
    [["check"], "name the manifests"],
    [["chekc"], 'did you mean "check"'],
    [["check", "examples/shop.yaml", "--nodes", "3x"], "--nodes takes"],
    [["check", "examples/shop.yaml", "--seed", "x"], "--seed"],
    [["check", "examples/shop.yaml", "-o", "yaml"], "unknown output format"],
    [["why", "pod/bd", "-f", "examples/shop.yaml"], "did you mean db?"],
    [["run", "examples"], "examples"],
    [["learn", "nonesuch"], "no lesson"],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await podlab(args);
    assertEquals(code, 2, args.join(" "));
    assertStringIncludes(stdout + stderr, cause);
    assert(!stderr.includes("    at "), stderr);
  }
});

Deno.test("--help and --version answer on stdout", async () => {
  assertStringIncludes((await podlab(["--help"])).stdout, "learn [LESSON]");
  assertStringIncludes((await podlab(["check", "--help"])).stdout, "--nodes");
  assertMatch((await podlab(["--version"])).stdout, /^podlab \d+\.\d+\.\d+ /);
});

Deno.test("why explains a pod of the manifests that it is given", async () => {
  const { code, stdout } = await podlab(["why", "pod/db", "-f", "examples/shop.yaml"]);
  assertEquals(code, 0);
  assertStringIncludes(stdout, "* Insufficient cpu");
});

Deno.test("run goes on after a failure, keeps the streams apart and echoes nothing", async () => {
  const stdin = "kubectl get pod nonesuch\nkubectl run web --image=nginx\n";
  assertEquals(await podlab(["run", "-"], { stdin }), {
    code: 0,
    stdout: "pod/web created\n",
    stderr: 'Error from server (NotFound): pods "nonesuch" not found\n',
  });
});

Deno.test("the example script runs as its comment says", async () => {
  const { code, stdout, stderr } = await podlab(["run", "--nodes", "2x2cpu/4Gi", "examples/taints.sh"]);
  assertEquals([code, stderr], [0, ""]);
  assertStringIncludes(stdout, "maintenance");
});

Deno.test("a piped shell takes heredocs, survives a syntax error and prints no prompt", async () => {
  const stdin =
    `kubectl apply -f - <<EOF\n${POD}EOF\n| grep\nkubectl get pods -o name\nexit\nkubectl get nodes\n`;
  const { code, stdout, stderr } = await podlab(["shell"], { stdin });
  assertEquals([code, stdout], [0, "pod/web created\npod/web\n"]);
  assertStringIncludes(stderr, "error: ");
});

Deno.test("a closed pipe ends the run quietly", async () => {
  const child = spawnDeno([...PODLAB, "run", "--nodes", "500x4cpu/16Gi", "-"]);
  await child.stdout.cancel();
  await new Blob(["kubectl get nodes -o yaml\n"]).stream().pipeTo(child.stdin);
  assertEquals(await new Response(child.stderr).text(), "");
  assertEquals((await child.status).code, 141);
});

Deno.test("a lesson file runs, and fails at the line of an output that differs", async () => {
  const lesson = (output: string) =>
    `# One pod\n\n\`\`\`console\n$ kubectl run web --image=nginx\n${output}\n\`\`\`\n`;
  await inFolder(
    { "right.md": lesson("pod/web created"), "wrong.md": lesson("pod/db created") },
    async (cwd) => {
      assertEquals(await podlab(["run", "right.md"], { cwd }), {
        code: 0,
        stdout: "pod/web created\n",
        stderr: "",
      });

      const wrong = await podlab(["run", "wrong.md"], { cwd });
      assertEquals(wrong.code, 1);
      assertStringIncludes(wrong.stderr, "wrong.md:5: the output differs");
      assertEquals((await podlab(["run", "wrong.md", "--zones", "2"], { cwd })).code, 0);

      const learnt = await podlab(["learn", "right.md"], { cwd, stdin: "kubectl get pods -o name\n" });
      assertEquals(
        learnt.stdout,
        "# One pod\n\n$ kubectl run web --image=nginx\npod/web created\n\npod/web\n",
      );
    },
  );
});

Deno.test("a check that cannot start leaves its error in place of the last report", () =>
  inFolder({ "report.html": "OK: 1 of 1" }, async (cwd) => {
    for (const [flag, error] of [["--nodes=3xbig", "--nodes takes"], ["--colour", "unknown flag"]]) {
      assertEquals((await podlab(["check", "app.yaml", flag, "--html", "report.html"], { cwd })).code, 2);
      assertStringIncludes(await Deno.readTextFile(`${cwd}/report.html`), error);
    }
  }));
