import { assert, assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf } from "../../manifest/test_manifests.ts";
import { testShell } from "../testing.ts";

function report(manifests: unknown[], flags = "", file = "app.yaml") {
  const shell = testShell({ nodes: "none", files: { [file]: fileOf(manifests) } });
  const outcome = shell.run(`podlab check '${file}' ${flags} --html report.html`);
  const html = shell.session.files.read("report.html");
  const headings = [...html.matchAll(/<h2>(.*?)</g)].map(([, heading]) => heading);
  return { ...outcome, html, headings, shell };
}

Deno.test("the page of a check that passes has no empty section, and needs nothing else", () => {
  const { html, headings, code } = report([deployment("web", 1, "100m")]);
  assertEquals([code, headings], [0, ["Map", "Workloads", "Nodes"]]);
  assertStringIncludes(html, "<h1>OK: 1 of 1 pod running, in a cluster of 4 nodes.</h1>");
  assertStringIncludes(html, `content="default-src 'none';`);
  assertMatch(html, /data-pod="default\/web-/);
  assert(!/<script|<link|\b(src|href)=|url\(|@import/.test(html));
});

Deno.test("the page explains a Pending pod at its line, with remedies, and the output stays the same", () => {
  const { html, out, code, shell } = report([deployment("web", 1, "100m"), deployment("big", 1, "3")]);
  assertEquals([out, code], [shell.run("podlab check app.yaml").out, 1]);
  assertMatch(html, /<code>app.yaml:3<\/code><\/p><h3>pod\/big-\S+ is Pending/);
  assertStringIncludes(html, "Insufficient cpu: asks for 3 cpu");
  assertStringIncludes(html, "Remedies for deployment/big");
});

Deno.test("a what-if that fails decides the page's verdict", () => {
  const { html } = report([deployment("web", 1, "600m")], "--nodes 1x1cpu/1Gi --rollout");
  assertStringIncludes(html, '<header class="card error"><h1>FAILED: --rollout.</h1>');
  assertMatch(html, /What if every workload is rolled out\?.*1 rollout is stuck/);
});

Deno.test("markup in the input stays text, on the page of bad input too", () => {
  const markup = "<img src=x>";
  const { html, code } = report(
    [deployment(markup, 1, "1"), deployment("web", 1, "1", { nodeSelector: { disk: markup } })],
    "",
    `${markup}.yaml`,
  );
  assertEquals(code, 2);
  assert(!html.includes("<img"));
  assertStringIncludes(html, "<code>&lt;img src=x&gt;.yaml:1</code>");
});

Deno.test("the page of a large cluster is a summary", () => {
  const manifests = Array.from({ length: 45 }, (_, index) => deployment(`web${index}`, 1, "10m"));
  const { html } = report(manifests, "--nodes 200x4cpu/16Gi");
  assertStringIncludes(html, "and 25 more workloads");
  assertStringIncludes(html, "<td>all 200 nodes</td>");
  assert(html.length < 50_000);
});

Deno.test("--html does not overwrite a manifest", () => {
  const { run, session } = testShell({ nodes: "none", files: { "a.yaml": "a", "b.yaml": "b" } });
  const { code, err } = run("podlab check --html *.yaml");
  assertEquals([code, session.files.read("a.yaml")], [2, "a"]);
  assertStringIncludes(err, '--html takes the file to write, such as report.html, not "a.yaml"');
});

Deno.test("a check that fails replaces an earlier page with its error", () => {
  const { shell: { run, session }, html: green } = report([deployment("web", 1, "100m")]);
  const failures = {
    "app.yaml --nodes 3xbig": "--nodes takes",
    "app.yaml --seed x": "--seed",
    "app.yaml --colour": "unknown flag: --colour",
    "app.yaml -o xml": "xml",
    "missing.yaml": "does not exist",
    "": "name the manifests",
  };
  for (const [words, error] of Object.entries(failures)) {
    for (const page of ["report.html", "report"]) {
      session.files.write(page, green);
      assert(run(`podlab check --html=${page} ${words}`).code > 0);
      const html = session.files.read(page);
      assertStringIncludes(html, error);
      assert(!html.includes("OK:") && !html.includes("has not finished"), words);
    }
  }
});

Deno.test("a check that fails leaves alone a file that is no report", () => {
  const { run, session } = testShell({ nodes: "none", files: { "app.txt": "kind: Pod" } });
  assertEquals([run("podlab check --html app.txt").code, session.files.read("app.txt")], [2, "kind: Pod"]);
});
