/** A block of code that is only read. lib/web/copy.ts gives it its button. */
import { isUnfinished } from "../../lib/manifest/script/parse.ts";
import { escapeMarkup } from "../../lib/view/markup.ts";

export function codeHtml(text: string, language?: string): string {
  const body = language === "console"
    ? transcriptHtml(text)
    : `<pre><code>${escapeMarkup(text)}</code></pre>`;
  return `<div class="code">${body}</div>\n`;
}

/** Sets the commands apart from their output, so that they can be copied without it. */
function transcriptHtml(text: string): string {
  const parts: { kind: "command" | "output"; text: string }[] = [];
  for (const line of text.split("\n")) {
    const last = parts.at(-1);
    const goesOn = last?.kind === "command" ? isUnfinished(last.text) : !line.startsWith("$ ");
    if (last && goesOn) last.text += `\n${line}`;
    else if (line.startsWith("$ ")) parts.push({ kind: "command", text: line.slice(2) });
    else parts.push({ kind: "output", text: line });
  }
  // A parser drops the newline that follows the tag, and so keeps one that starts the text.
  return parts.map(({ kind, text }) => `<pre class="${kind}">\n${escapeMarkup(text)}</pre>`).join("");
}
