import { assertEquals } from "../dev_deps.ts";
import { createHistory } from "./history.ts";

Deno.test("history stops at its ends, skips a repeat, and gives back what was being typed", () => {
  const history = createHistory(["ls", "help", "help"]);
  let typed = "draft";
  const seen = [-1, -1, -1, 1, 1, 1].map((step) => typed = history.recall(step, typed));
  assertEquals(seen, ["help", "ls", "ls", "help", "draft", "draft"]);
});
