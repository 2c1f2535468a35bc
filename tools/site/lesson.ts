/** A lesson's page. It holds no output: lib/web/lesson_page.ts runs its `data-part` elements. */
import type { Block, Lesson, LessonCommand } from "../../lib/lesson/lesson.ts";
import { escapeMarkup } from "../../lib/view/markup.ts";
import type { Opening } from "../../lib/web/protocol.ts";
import { CODE_FIELD } from "./layout.ts";
import type { Render } from "./markdown.ts";
import { rehearse } from "./opening.ts";

/** The files and the cluster that come before the first command. */
export function lessonOpening({ file, blocks }: Lesson): Opening {
  const before = blocks.slice(0, blocks.findIndex(({ type }) => type === "console"));
  const setups = before.filter((block) => block.type === "file" || block.type === "cluster");
  return rehearse(file, setups).opening;
}

export function lessonHtml({ file, blocks }: Lesson, render: Render): string {
  const steps: Block[] = blocks.filter(({ type }) => type === "console");
  const blockHtml = (block: Block): string => {
    switch (block.type) {
      case "console":
        return stepHtml(block.commands, `Step ${steps.indexOf(block) + 1} of ${steps.length}`);
      case "file":
        return fileHtml(block.name, block.text.replace(/\n$/, ""));
      case "cluster":
        return clusterHtml(block);
      case "experiments":
        return "";
      case "picture":
        return pictureHtml(render(block.markdown), block.caption);
      default:
        return render(block.markdown);
    }
  };
  const number = parseInt(file.replace("lessons/", ""), 10);
  return `<div class="hint">Lesson ${number}</div>\n${blocks.map(blockHtml).join("\n")}`;
}

/** A screen reader has the caption already, as the image's own text. */
function pictureHtml(image: string, caption: string): string {
  return `<div data-part="picture">${image}<p class="hint" aria-hidden="true">${
    escapeMarkup(caption)
  }</p></div>`;
}

function stepHtml(commands: LessonCommand[], name: string): string {
  const parts = commands.map(({ text }) =>
    `<div data-part="command"><pre class="command">${
      escapeMarkup(text)
    }</pre><pre class="output"></pre></div>`
  );
  return `<div class="step" role="group" aria-label="${name}">
<header><span>${name}</span><button class="run">Run</button></header>
<div class="transcript" aria-live="polite">${parts.join("\n")}</div>
</div>`;
}

function fileHtml(name: string, text: string): string {
  const label = escapeMarkup(name);
  return `<div class="file" data-part="file" data-name="${label}">
<header><b>${label}</b><span>Edit it, then run the next step</span></header>
<textarea aria-label="${label}" rows="${text.split("\n").length}" wrap="off" ${CODE_FIELD}>
${escapeMarkup(text)}</textarea>
</div>`;
}

function clusterHtml({ nodes, seed, metrics }: Block & { type: "cluster" }): string {
  const settings = Object.entries({ nodes, seed, metrics }).filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` data-${name}="${escapeMarkup(String(value))}"`);
  return `<div data-part="cluster"${settings.join("")} hidden></div>`;
}
