import { assertEquals } from "../dev_deps.ts";
import { goDuration, parseGoDuration, timeOf, timestamp } from "./time.ts";

Deno.test("timestamps hold whole seconds", () => {
  assertEquals(timestamp(86_401.9), "1970-01-02T00:00:01Z");
  assertEquals(["1970-01-02T00:00:01Z", undefined, "soon"].map(timeOf), [86_401, 0, 0]);
});

Deno.test("durations print and parse as in Go", () => {
  assertEquals([0, 80, 3600].map(goDuration), ["0s", "1m20s", "1h0m0s"]);
  assertEquals([70.2, 90.1].map(goDuration), ["1m10.2s", "1m30.1s"]);
  assertEquals(["0", "1h30m", "1.5m", "500ms", "5", "1d"].map(parseGoDuration), [
    0,
    5400,
    90,
    0.5,
    undefined,
    undefined,
  ]);
});
