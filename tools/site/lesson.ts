/** A lesson's page. It holds no output: lib/web/lesson_page.ts fills its `data-part` elements. */
import { hashText } from "../../lib/base/hash.ts";
import type { Block, Lesson, Picture, Transcript } from "../../lib/lesson/lesson.ts";
import { escapeMarkup } from "../../lib/view/markup.ts";
import type { Opening } from "../../lib/web/protocol.ts";
import { partsByBlock, partsOf } from "../../lib/web/work/parts.ts";
import { ROOT } from "../command.ts";
import { CODE_FIELD } from "./layout.ts";
import type { Render } from "./markdown.ts";
import { rehearse } from "./opening.ts";

const PREDICTION = `<form class="prediction">
<input aria-label="Your prediction" placeholder="Your prediction" autocomplete="off">
<button>Answer</button><button type="button" class="skip">Skip</button><span role="status"></span>
</form><div class="predicted"></div>`;

const CHALLENGE = `<section id="challenge-box" aria-label="Your answer to the challenge">
<div class="actions"><button id="challenge-start" class="primary">Start the challenge</button>
<button id="challenge-judge" class="primary" hidden>Check my answer</button>
<button id="challenge-hint" hidden>Hint</button>
<span class="solved-mark good" hidden>✓ You have solved this</span></div>
<div aria-live="polite"><p id="challenge-status"></p><ul></ul></div>
</section>`;

/** The page opens with the files and the cluster that come before the first command. */
export function lessonOpening(lesson: Lesson): Opening {
  const parts = partsOf(lesson);
  return rehearse(
    lesson.file,
    parts.slice(0, parts.findIndex(({ action }) => action.type === "command")),
    parts,
  );
}

export function lessonHtml(lesson: Lesson, render: Render): string {
  const { file, blocks } = lesson;
  const steps: Block[] = blocks.filter(({ type }) => type === "console");
  /** Stands for the prediction that the next step answers. */
  let question: number | undefined;
  const blockHtml = (block: Block, part = 0): string => {
    switch (block.type) {
      case "console": {
        const html = stepHtml(block, part, `Step ${steps.indexOf(block) + 1} of ${steps.length}`, question);
        question = undefined;
        return html;
      }
      case "file":
        return fileHtml(block.name, block.text.replace(/\n$/, ""), part);
      case "cluster":
      case "experiments":
        return "";
      case "picture":
        return pictureHtml(block, part);
      default: {
        const asked = /\*\*Predict:\*\*[^]*?(?=\n\n|$)/.exec(block.markdown)?.[0];
        if (asked) question = hashText(asked.trim());
        return render(block.markdown);
      }
    }
  };
  const pieces = Array.from(
    partsByBlock(lesson),
    ([block, parts]) =>
      blockHtml(block, parts[0]?.part) + (parts.at(-1)?.action.type === "challenge" ? CHALLENGE : ""),
  );
  const number = parseInt(file.replace("lessons/", ""), 10);
  return `<div class="hint">Lesson ${number}</div>\n${pieces.join("\n")}`;
}

/** It is drawn from the reader's cluster. The hash tells whether that is the one that the caption describes. */
function pictureHtml({ caption, path }: Picture, part: number): string {
  const expected = hashText(Deno.readTextFileSync(`${ROOT}lessons/${path}`));
  return `<figure class="picture" data-part="${part}" data-expected="${expected}"
 data-caption="${escapeMarkup(caption)}" hidden><div></div><figcaption class="hint"></figcaption></figure>`;
}

function stepHtml({ commands }: Transcript, first: number, name: string, question?: number): string {
  const parts = commands.map(({ text }, index) =>
    `<div data-part="${first + index}"><pre class="command">${
      escapeMarkup(text)
    }</pre><pre class="output"></pre></div>`
  );
  const asks = question !== undefined;
  return `<div class="step" role="group" aria-label="${name}"${asks ? ` data-question="${question}"` : ""}>
<header><span>${name}</span><button class="run">Run</button></header>${asks ? PREDICTION : ""}
<div class="transcript" aria-live="polite">${parts.join("\n")}</div>
</div>`;
}

function fileHtml(name: string, text: string, part: number): string {
  const label = escapeMarkup(name);
  return `<div class="file" data-part="${part}" data-name="${label}">
<header><b>${label}</b><span>Edit it, then run the next step</span></header>
<textarea aria-label="${label}" rows="${text.split("\n").length}" wrap="off" ${CODE_FIELD}>
${escapeMarkup(text)}</textarea>
</div>`;
}
