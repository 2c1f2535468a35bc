/** The manual's examples run and show what they print, and every link in the project's Markdown leads somewhere. */
import { existsSync } from "node:fs";
import { assert, assertEquals } from "../lib/dev_deps.ts";
import { withCoverageTables } from "./docs/coverage.ts";
import { runExamples } from "./docs/examples.ts";
import { anchors, parsePage, relativeLinks } from "./docs/markdown.ts";
import { assertCurrent } from "./pinned.ts";
import { projectFiles, ROOT } from "./process.ts";

/** It is a part of props/README.md, and its links are checked there. */
const FRAGMENT = "tools/book/introduction.md";
const START = "docs/README.md";

const pages = (await projectFiles()).filter((path) => path.endsWith(".md") && path !== FRAGMENT);
const manual = pages.filter((path) => path.startsWith("docs/"));
const read = (path: string): string => Deno.readTextFileSync(ROOT + path);

for (const page of ["README.md", ...manual]) {
  Deno.test(`the examples of ${page} run`, async () => {
    for (const [path, text] of await runExamples(page, read(page))) {
      await assertCurrent(path, text, "docs:update");
    }
  });
}

Deno.test("docs/reference/coverage.md shows the tables that check goes by", async () => {
  await assertCurrent(
    "docs/reference/coverage.md",
    withCoverageTables(read("docs/reference/coverage.md")),
    "docs:update",
  );
});

function resolves(link: string, page: string): boolean {
  const { pathname, hash } = new URL(link, `file:///project/${page}`);
  const path = decodeURIComponent(pathname).replace("/project/", "");
  if (!pathname.startsWith("/project/") || !existsSync(ROOT + path)) return false;
  return hash === "" || anchors(parsePage(read(path))).has(decodeURIComponent(hash.slice(1)));
}

Deno.test("every relative link and anchor resolves", () => {
  assert(
    resolves("../../README.md#limits", "docs/design/fidelity.md") && !resolves("#nonesuch", "README.md"),
  );
  const broken = pages.flatMap((page) =>
    relativeLinks(parsePage(read(page))).filter((link) => !resolves(link, page)).map((link) =>
      `${page}: ${link}`
    )
  );
  assertEquals(broken, []);
});

Deno.test("the start page links to every page of docs/", () => {
  const linked = relativeLinks(parsePage(read(START))).map((link) => `docs/${link}`);
  assertEquals(manual.filter((page) => page !== START && !linked.includes(page)), []);
});
