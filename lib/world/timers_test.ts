import { assertEquals, fc } from "../dev_deps.ts";
import { Timers } from "./timers.ts";

Deno.test("timers fire in order of time, and each key once, at its earliest", () => {
  const alarms = fc.array(fc.tuple(fc.nat(50), fc.constantFrom(..."abcdefghijkl")), { maxLength: 40 });
  fc.assert(
    fc.property(alarms, (set) => {
      const timers = new Timers();
      for (const [at, key] of set) timers.set(at, "test", key);
      const fired: [number, string][] = [];
      for (let timer; (timer = timers.takeDue(Infinity));) fired.push([timer.at, timer.key]);
      const earliest = [...Map.groupBy(set, ([, key]) => key)].map((
        [key, all],
      ): [number, string] => [Math.min(...all.map(([at]) => at)), key]);
      assertEquals(fired.map(([at]) => at), earliest.map(([at]) => at).sort((a, b) => a - b));
      assertEquals(fired.toSorted(), earliest.toSorted());
    }),
    { seed: 1 },
  );
});
