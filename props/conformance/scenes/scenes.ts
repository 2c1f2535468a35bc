/** A scene is what stands under one heading of a lesson. It is named as in `lessons/10 "A crash loop"`. */
import type { Lesson, Need } from "../../../lib/lesson/lesson.ts";
import { scriptOf } from "../suites/lessons/script.ts";

export interface Scene {
  name: string;
  /** One for each of its commands that the replay of the lesson leaves out for want of a kubelet or of time. */
  needs: Need[];
}

export function scenesOf(lesson: Lesson): Scene[] {
  const sceneUnder = (heading: string): Scene => (
    { name: `${lesson.file.replace(/-.*/, "")} "${heading}"`, needs: [] }
  );
  const scenes = [sceneUnder(lesson.title)];
  for (const block of lesson.blocks) {
    if (block.type === "prose") {
      scenes.push(...[...block.markdown.matchAll(/^## (.+)/gm)].map(([, heading]) => sceneUnder(heading)));
    }
    const { skipped } = scriptOf({ ...lesson, blocks: [block] });
    scenes.at(-1)!.needs.push(...skipped.filter((reason) => reason !== "podlab"));
  }
  return scenes;
}

/** The scenes that a script names in its `# covers:` comments. */
export function scenesCoveredBy(script: string): string[] {
  return [...script.matchAll(/^# covers: *(.*)/gm)].map(([, scene]) => scene.trim());
}
