/** Builds the site: the lessons, the playground, and a page for every file that they lead to. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { lessons } from "../../lessons/index.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { escapeMarkup } from "../../lib/view/markup.ts";
import { ROOT } from "../command.ts";
import { codeHtml } from "./code.ts";
import { contentsHtml, readContents } from "./contents.ts";
import { SiteError } from "./error.ts";
import { frontPage } from "./front.ts";
import { type Page, pageHtml, STYLES } from "./layout.ts";
import { lessonHtml, lessonOpening } from "./lesson.ts";
import { markdownRenderer, titleOf } from "./markdown.ts";
import { HOME, isImage, linkFrom, MANUAL, sitePath } from "./paths.ts";
import { playgroundPage } from "./playground.ts";
import { bundleScripts } from "./scripts.ts";

/** Replaces whatever `folder` holds but the packed tarball, and gives the number of pages. */
export async function buildSite(folder: string): Promise<number> {
  for (const { name } of existsSync(folder) ? [...Deno.readDirSync(folder)] : []) {
    if (!name.endsWith(".tgz")) Deno.removeSync(`${folder}/${name}`, { recursive: true });
  }
  const place = (path: string): string => {
    Deno.mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    return `${folder}/${path}`;
  };
  const pages = [playgroundPage()];
  const contents = readContents();
  const manual = contents.flatMap(({ pages }) => pages.map(({ source }) => source));
  // The loop also visits the sources that are added on its way.
  const sources = new Set([HOME, MANUAL, ...manual, ...lessons.map(({ file }) => file)]);
  for (const source of sources) {
    const refer = (target: string): void => {
      if (target.startsWith("..") || !existsSync(ROOT + target)) {
        throw new SiteError(`${source} links to ${target}, which is not in the repository`);
      }
      sources.add(target);
    };
    if (isImage(source)) Deno.copyFileSync(ROOT + source, place(source));
    else pages.push(pageOf(source, refer));
  }
  for (const page of pages) {
    const beside = page.path.startsWith("docs/") ? contentsHtml(contents, page.path) : "";
    Deno.writeTextFileSync(place(page.path), pageHtml(page, beside));
  }
  for (const asset of [...STYLES, "icon.svg"]) Deno.copyFileSync(`${ROOT}lib/web/${asset}`, place(asset));
  await bundleScripts(folder);
  return pages.length;
}

function pageOf(source: string, refer: (target: string) => void): Page {
  const path = sitePath(source);
  const named = (html: string): Page => ({
    path,
    title: source,
    body: `<h1>${escapeMarkup(source)}</h1>\n${html}`,
  });
  if (Deno.statSync(ROOT + source).isDirectory) return named(folderHtml(source, refer));
  const text = Deno.readTextFileSync(ROOT + source);
  if (!source.endsWith(".md")) return named(codeHtml(text));
  if (source === HOME) return frontPage(text, refer);
  const render = markdownRenderer(source, refer);
  if (lessons.some(({ file }) => file === source)) {
    const lesson = parseLesson(text, source);
    return { path, title: lesson.title, body: lessonHtml(lesson, render), opening: lessonOpening(lesson) };
  }
  return { path, title: titleOf(text) ?? source, body: render(text) };
}

function folderHtml(source: string, refer: (target: string) => void): string {
  const items = Array.from(Deno.readDirSync(ROOT + source), ({ name }) => name).sort().map((name) => {
    refer(`${source}/${name}`);
    const link = linkFrom(sitePath(source), sitePath(`${source}/${name}`));
    return `<li><a href="${escapeMarkup(link)}">${escapeMarkup(name)}</a></li>`;
  });
  return `<ul>${items.join("\n")}</ul>`;
}
