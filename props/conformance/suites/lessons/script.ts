/** The part of a lesson that a real control plane can run. */
import type { Lesson, Need } from "../../../../lib/lesson/lesson.ts";
import type { Script, Step } from "../../scripts/script.ts";

export type SkipReason = Need | "podlab";

export interface LessonScript extends Script {
  /** One for each command that is left out, on both sides. */
  skipped: SkipReason[];
}

const CALLS_PODLAB = /(?:^|[;|&(]|\b(?:do|then|else|if|while|until) |! ) *podlab /m;
/** Later fences may use the variable, so it is set even in a fence that is skipped. */
const SETS_CONSTANT = /^\w+=(?:'[^']*'|[^\s$`]*)$/;

export function scriptOf({ file, blocks }: Lesson): LessonScript {
  const steps: Step[] = [];
  const skipped: SkipReason[] = [];
  for (const block of blocks) {
    if (block.type === "file") steps.push({ type: "file", name: block.name, text: block.text });
    if (block.type === "cluster") {
      steps.push({
        type: "cluster",
        nodes: block.nodes ?? "lab",
        seed: block.seed,
        ...block.metrics && { metrics: block.metrics },
        ...block.scheduler && { scheduler: block.scheduler },
      });
    }
    if (block.type !== "console") continue;
    if (!steps.some(({ type }) => type === "cluster")) steps.push({ type: "cluster", nodes: "lab" });
    for (const { text } of block.commands) {
      const reason = CALLS_PODLAB.test(text) ? "podlab" : block.needs;
      if (reason && !SETS_CONSTANT.test(text)) skipped.push(reason);
      else steps.push({ type: "command", text });
    }
  }
  return { name: file, steps, skipped };
}
