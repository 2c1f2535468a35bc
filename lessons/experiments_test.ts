import { assert, assertEquals } from "../lib/dev_deps.ts";
import type { Block } from "../lib/lesson/lesson.ts";
import { parseLesson } from "../lib/lesson/parse.ts";
import { anchorOf } from "../tools/site/paths.ts";
import index from "./experiments.md" with { type: "text" };
import { lessons } from "./index.ts";

const EXPERIMENTS_IN_POST = { A: 26, B: 5, C: 10, D: 7, E: 6 };

/** The blocks from one `##` heading to the next. */
interface Scene {
  link: string;
  blocks: Block[];
}

function scenesOf({ file, text }: { file: string; text: string }): Scene[] {
  const scenes: Scene[] = [];
  for (const block of parseLesson(text, file).blocks) {
    if (block.type !== "prose") scenes.at(-1)?.blocks.push(block);
    else if (!block.markdown.startsWith("```")) {
      for (const [, heading] of block.markdown.matchAll(/^## (.+)/gm)) {
        scenes.push({ link: `${file.replace("lessons/", "")}#${anchorOf(heading)}`, blocks: [] });
      }
    }
  }
  return scenes;
}

const scenes = lessons.flatMap(scenesOf);
const rows = [...index.matchAll(/^\| ([A-Z]\d+) \|.*/gm)].map(([row, id]) => ({
  id,
  links: [...row.matchAll(/\]\((.+?)\)/g)].map(([, link]) => link),
}));

function idsOf({ blocks }: Scene): string[] {
  return blocks.flatMap((block) => block.type === "experiments" ? block.ids : []);
}

Deno.test("the index of experiments lists each of the 54 once, with a scene", () => {
  const ids = Object.entries(EXPERIMENTS_IN_POST)
    .flatMap(([post, length]) => Array.from({ length }, (_, at) => `${post}${at + 1}`));
  assertEquals(ids.length, 54);
  assertEquals(rows.filter(({ links }) => links.length > 0).map(({ id }) => id), ids);
  assertEquals(rows.length, ids.length);
});

Deno.test("the index of experiments links to exactly the scenes that are marked with each id", () => {
  assertEquals(
    rows.flatMap(({ id, links }) => links.map((link) => `${id} ${link}`)).sort(),
    scenes.flatMap((scene) => idsOf(scene).map((id) => `${id} ${scene.link}`)).sort(),
  );
});

Deno.test("every scene of an experiment runs commands and asserts something", () => {
  for (const { link, blocks } of scenes.filter((scene) => idsOf(scene).length > 0)) {
    const asserts = blocks.some((block) =>
      block.type === "console" && block.commands.length > 0 && block.expectations.length > 0
    );
    assert(asserts, `${link} has no console fence with an expectation`);
  }
});
