/** Builds the site: the lessons, the playground, and a page for every file that they lead to. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { lessons } from "../../lessons/index.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { escapeMarkup } from "../../lib/view/markup.ts";
import { ROOT } from "../command.ts";
import { SiteError } from "./error.ts";
import { type Page, pageHtml } from "./layout.ts";
import { lessonHtml, lessonOpening } from "./lesson.ts";
import { markdownRenderer } from "./markdown.ts";
import { HOME, isImage, linkFrom, sitePath } from "./paths.ts";
import { PLAYGROUND_PATH, playgroundPage } from "./playground.ts";
import { bundleScripts } from "./scripts.ts";

const ASSETS = ["text.css", "lab.css", "icon.svg"];

const WELCOME = `<div class="welcome">
<p class="title">See why a pod lands where it does</p>
<p>Podlab models how Kubernetes places, admits, evicts and autoscales pods. Here it runs in your browser: run a
lesson's steps, edit its YAML, and watch the cluster change.</p>
<a class="button primary" href="${sitePath(lessons[0].file)}">Start lesson 1</a>
<a class="button" href="${PLAYGROUND_PATH}">Check your own manifests</a>
</div>`;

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
  // The loop also visits the sources that are added on its way.
  const sources = new Set([HOME, "README.md", ...lessons.map(({ file }) => file)]);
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
  for (const page of pages) Deno.writeTextFileSync(place(page.path), pageHtml(page));
  for (const asset of ASSETS) Deno.copyFileSync(`${ROOT}lib/web/${asset}`, place(asset));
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
  if (!source.endsWith(".md")) return named(`<pre><code>${escapeMarkup(text)}</code></pre>`);
  const render = markdownRenderer(source, refer);
  if (lessons.some(({ file }) => file === source)) {
    const lesson = parseLesson(text, source);
    return { path, title: lesson.title, body: lessonHtml(lesson, render), opening: lessonOpening(lesson) };
  }
  const title = /^# (.+)/m.exec(text)?.[1] ?? source;
  return { path, title, body: (source === HOME ? WELCOME : "") + render(text) };
}

function folderHtml(source: string, refer: (target: string) => void): string {
  const items = Array.from(Deno.readDirSync(ROOT + source), ({ name }) => name).sort().map((name) => {
    refer(`${source}/${name}`);
    const link = linkFrom(sitePath(source), sitePath(`${source}/${name}`));
    return `<li><a href="${escapeMarkup(link)}">${escapeMarkup(name)}</a></li>`;
  });
  return `<ul>${items.join("\n")}</ul>`;
}
