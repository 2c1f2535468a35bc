import { assertEquals } from "../dev_deps.ts";
import { stoppingDelay } from "./delays.ts";

Deno.test("a pod takes as long to stop as its longest preStop hook", () => {
  const hooked = (...hooks: object[]) =>
    stoppingDelay({ containers: hooks.map((preStop, i) => ({ name: `c${i}`, lifecycle: { preStop } })) });
  assertEquals(hooked({ sleep: { seconds: 5 } }, { exec: { command: ["sleep", "8"] } }), 8);
  assertEquals(hooked({ exec: { command: ["nginx", "-s", "quit"] } }), 0);
});
