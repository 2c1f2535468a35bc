import { assertEquals } from "../dev_deps.ts";
import { outcomeOf } from "./commands.ts";

Deno.test("a plain command says when and how it ends", () => {
  assertEquals(outcomeOf(["/bin/sleep", "2m"]), { seconds: 120, exitCode: 0 });
  assertEquals(outcomeOf(["false"]), { seconds: 0, exitCode: 1 });
  assertEquals(outcomeOf(["sh", "-c", "echo 'a; b' && sleep 5\nexit 259; sleep 9"]), {
    seconds: 5,
    exitCode: 3,
  });
  assertEquals(outcomeOf(["sh", "-c", "false && sleep 5; sleep 1"]), { seconds: 1, exitCode: 0 });
});

Deno.test("anything else runs for ever", () => {
  const scripts = [
    "sleep infinity",
    "sleep $N",
    "sleep 5 &",
    "echo a | nc b",
    "echo $(serve)",
    "sleep 1; nginx",
  ];
  for (const script of scripts) assertEquals(outcomeOf(["sh", "-c", script]), undefined, script);
  assertEquals(outcomeOf([]), undefined);
});
