/** Finds the lesson that a learner means. */
import { UsageError } from "../kubectl/framework/command.ts";

/** `01-topic` for `lessons/01-topic.md` */
export function lessonName(file: string): string {
  return file.replace(/^.*\/|\.md$/g, "");
}

/** `wanted` is a number, a whole name, or a part of a name or, failing that, of a title. */
export function findLesson<T extends { file: string; text: string }>(lessons: T[], wanted: string): T {
  const slug = (text: string): string => text.trim().toLowerCase().replace(/[\s_]+/g, "-");
  const part = slug(lessonName(wanted));
  const tests: ((lesson: T) => boolean)[] = /^\d+$/.test(part)
    ? [({ file }) => parseInt(lessonName(file)) === Number(part)]
    : [
      ({ file }) => lessonName(file) === part,
      ({ file }) => lessonName(file).includes(part),
      ({ text }) => slug(text.split("\n", 1)[0]).includes(part),
    ];
  const matches = tests.map((test) => lessons.filter(test)).find(({ length }) => length > 0) ?? [];
  if (matches.length === 1) return matches[0];
  throw new UsageError(
    matches.length === 0 || part === ""
      ? `there is no lesson "${wanted}"; "podlab learn" lists them`
      : `"${wanted}" could be any of ${matches.map(({ file }) => lessonName(file)).join(", ")}`,
  );
}
