/** A lesson as the list of things that its page can have the engine do. */
import type { Block, Lesson } from "../../lesson/lesson.ts";
import type { Action, Entry } from "../protocol.ts";

/** By block, its parts. The challenge begins with the last block of its task. */
export function partsByBlock({ file, blocks }: Lesson): Map<Block, Entry[]> {
  const task = blocks.findLast(({ challenge }) => challenge === "task");
  const versions = new Map<string, number>();
  let count = 0;
  const entryOf = (action: Action): Entry => {
    if (action.type !== "file") return { action, part: count++ };
    const version = (versions.get(action.name) ?? 0) + 1;
    versions.set(action.name, version);
    return { action, part: count++, field: `${action.name}#${version}` };
  };
  return new Map(blocks.map((block) => {
    const begins: Action[] = block === task ? [{ type: "challenge", lesson: file }] : [];
    return [block, [...actionsOf(block), ...begins].map(entryOf)];
  }));
}

export function partsOf(lesson: Lesson): Entry[] {
  return [...partsByBlock(lesson).values()].flat();
}

function actionsOf(block: Block): Action[] {
  switch (block.type) {
    case "console":
      return block.commands.map(({ text }) => ({ type: "command", text }));
    case "file":
      return [{ type: "file", name: block.name, text: block.text }];
    case "cluster":
      return [{
        type: "cluster",
        nodes: block.nodes,
        seed: block.seed,
        metrics: block.metrics,
        scheduler: block.scheduler,
      }];
    case "picture":
      return [{ type: "picture", command: block.command }];
    default:
      return [];
  }
}
