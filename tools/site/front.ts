/** The front page, for a visitor. The list of lessons is that of lessons/README.md, without its other parts. */
import { lessons } from "../../lessons/index.ts";
import { SiteError } from "./error.ts";
import type { Page } from "./layout.ts";
import { markdownRenderer } from "./markdown.ts";
import { HOME, MANUAL, sitePath } from "./paths.ts";
import { PLAYGROUND_PATH } from "./playground.ts";

const PICTURE = "docs/shop.svg";
const LESSON_ROW = /^\| *\[\d+\. /m;

const WAYS = [
  {
    name: "Learn by trying",
    link: "#lessons",
    words:
      `Each of the ${lessons.length} lessons asks one question. You run real <code>kubectl</code> commands,
edit the YAML, and watch the cluster answer.`,
  },
  {
    name: "Check your manifests",
    link: PLAYGROUND_PATH,
    words:
      "Paste your YAML and choose the nodes. See which pods would stay Pending, why, and what would fix it.",
  },
  {
    name: "Take it to your CI",
    link: sitePath(MANUAL),
    words:
      `The same model is a command and a TypeScript library. The manual shows how to check a pull request,
and says what is not simulated.`,
  },
];

const WELCOME = `<div class="welcome">
<div>
<h1>See why a pod lands where it does</h1>
<p>Podlab is a model of Kubernetes that runs in this tab. Learn how pods are placed, evicted and autoscaled by
trying it. There is nothing to install, and what you type stays in your browser.</p>
<a class="button primary" href="${sitePath(lessons[0].file)}">Start lesson 1</a>
<a class="button" href="${PLAYGROUND_PATH}">Open the playground</a>
</div>
<figure>
<img src="${PICTURE}" alt="Three nodes. Two hold a web pod each, and the pod db is Pending.">
<figcaption>Why does <code>db</code> wait? <a href="${PLAYGROUND_PATH}">The playground tells you.</a></figcaption>
</figure>
</div>
<div class="ways">
${
  WAYS.map(({ name, link, words }) => `<div><h2><a href="${link}">${name}</a></h2><p>${words}</p></div>`)
    .join("\n")
}
</div>
<h2 id="lessons">Lessons</h2>
<p>Each takes five to ten minutes. If you have run <code>kubectl apply</code> before, you know enough to start.</p>`;

/** `text` is that of lessons/README.md. */
export function frontPage(text: string, refer: (target: string) => void): Page {
  const chapters = text.split(/^(?=## )/m).filter((section) => LESSON_ROW.test(section));
  if (chapters.length === 0) throw new SiteError(`${HOME} has no table of lessons`);
  refer(PICTURE);
  const render = markdownRenderer(HOME, refer);
  const list = chapters.map((chapter) => `<section>${render(`#${chapter}`)}</section>`).join("\n");
  return {
    path: sitePath(HOME),
    title: "Learn how Kubernetes places pods",
    body: `${WELCOME}\n<div class="chapters">${list}</div>`,
  };
}
