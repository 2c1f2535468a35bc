/** A lesson's blocks, as a terminal shows them. */
import type { Block } from "./lesson.ts";

/** Markdown reads well as it is, without the HTML that folds it. Output is never shown ahead of its command. */
export function readable(block: Block): string {
  if (["console", "cluster", "experiments"].includes(block.type)) return "";
  if (block.type === "picture") return `${block.caption}\nTo see it, type: ${block.command}`;
  return block.type === "prose"
    ? block.markdown.replace(/<\/?(details|summary)>/g, "").trim()
    : block.markdown;
}

/** The challenge up to its solution, with the commands that set it up and what they print. */
export function taskText(blocks: Block[]): string {
  return blocks.filter(({ challenge }) => challenge === "task")
    .map((block) =>
      block.type === "console"
        ? block.commands.flatMap(({ text, output }) => [`$ ${text}`, ...output]).join("\n")
        : readable(block)
    )
    .filter(Boolean).join("\n\n");
}

export function asksForPrediction(block: Block): boolean {
  return block.type === "prose" && block.markdown.includes("**Predict:**");
}
