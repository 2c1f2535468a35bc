/** `deno task laws:update [--check]`: rewrites props/README.md, and each lesson's link to its own laws. */
import { chapterFiles, claimsOf } from "../props/chapters.ts";
import { type Chapter, renderPage, withLinkToLaws } from "./book/page.ts";
import { readFlags } from "./command.ts";

const { check } = readFlags("deno task laws:update [--check]", { check: { type: "boolean" } });

function fail(message: string): void {
  console.error(message);
  Deno.exitCode = 1;
}

function save(file: string, text: string): void {
  if (Deno.readTextFileSync(file) === text) return;
  if (check) return fail(`${file} is out of date: run \`deno task laws:update\``);
  Deno.writeTextFileSync(file, text);
  console.log(`Rewrote ${file}`);
}

const lessons = Array.from(Deno.readDirSync("lessons"), ({ name }) => name)
  .filter((file) => /^\d.*\.md$/.test(file)).sort()
  .map((file) => ({ name: file.replace(/\.md$/, ""), text: Deno.readTextFileSync(`lessons/${file}`) }));
for (const lesson of lessons) save(`lessons/${lesson.name}.md`, withLinkToLaws(lesson));

const chapters: Chapter[] = [];
for (const file of [...chapterFiles().map((name) => `laws/${name}`), "myths_test.ts"]) {
  const claims = await claimsOf(`../${file}`);
  for (const { lesson, says } of claims) {
    if (!lessons.some(({ name }) => name === lesson)) fail(`${file}: no lesson "${lesson}", for "${says}"`);
  }
  if (claims.length > 0) chapters.push({ file, claims, source: Deno.readTextFileSync(`props/${file}`) });
}
save("props/README.md", renderPage(Deno.readTextFileSync("tools/book/introduction.md"), chapters, lessons));
