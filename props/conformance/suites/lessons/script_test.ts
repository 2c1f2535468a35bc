import { assertEquals } from "../../../../lib/dev_deps.ts";
import { parseLesson } from "../../../../lib/lesson/parse.ts";
import { commandsOf, fingerprint } from "../../scripts/script.ts";
import { type LessonScript, scriptOf } from "./script.ts";

const fence = (...lines: string[]): string => ["```console", ...lines, "```\n"].join("\n");
const script = (text: string): LessonScript => scriptOf(parseLesson(text, "lesson.md"));

Deno.test("a lesson's script leaves out, and counts, what has no real counterpart", () => {
  const lesson = script(
    fence("$ kubectl get pods", "$ podlab why pod/web | head") +
      `<!-- needs: time -->\n${fence("$ A=b", "$ sleep 300")}` +
      `<!-- needs: kubelet -->\n${fence("$ kubectl top pods")}` + fence("$ echo podlab $A"),
  );
  assertEquals(commandsOf(lesson), ["kubectl get pods", "A=b", "echo podlab $A"]);
  assertEquals(lesson.skipped, ["podlab", "time", "kubelet"]);
});

Deno.test("a lesson's fingerprint follows its commands, but not its prose or outputs", () => {
  const original = fingerprint(script(fence("$ echo a")));
  assertEquals(fingerprint(script(`Prose.\n${fence("$ echo a", "a")}`)), original);
  assertEquals(fingerprint(script(fence("$ echo b"))) === original, false);
});
