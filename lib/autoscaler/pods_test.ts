import type { Pod } from "../api/types.ts";
import { timestamp } from "../base/time.ts";
import { assertEquals } from "../dev_deps.ts";
import { sampleOf, standingOf } from "./pods.ts";

function unreadySince(time: number): Pod {
  const conditions = [{ type: "Ready", status: "False", lastTransitionTime: timestamp(time) }];
  const status = { phase: "Running", startTime: timestamp(0), conditions };
  return { apiVersion: "v1", kind: "Pod", metadata: { name: "a" }, spec: { containers: [] }, status } as Pod;
}

Deno.test("an unready pod's CPU counts only once it is five minutes old, and if it was ever Ready", () => {
  assertEquals([299, 300].map((now) => standingOf(unreadySince(100), true, true, now)), [
    "unready",
    "measured",
  ]);
  assertEquals(standingOf(unreadySince(0), true, true, 1000), "unready");
  assertEquals(standingOf(unreadySince(0), true, false, 10), "measured");
});

Deno.test("each container's CPU is rounded up by itself", () => {
  const usage = new Map([["a", { cpu: 100 / 3, memory: 0 }], ["b", { cpu: 0.1, memory: 0 }]]);
  assertEquals([undefined, "a", "c"].map((container) => sampleOf(usage, "cpu", container)), [
    35,
    34,
    undefined,
  ]);
});
