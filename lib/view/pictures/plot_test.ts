import type { Point } from "../../advice/hpa_chart.ts";
import { assert, assertEquals, assertMatch } from "../../dev_deps.ts";
import { renderPlot } from "./plot.ts";

const points = (...pairs: [number, number?][]): Point[] => pairs.map(([time, value]) => ({ time, value }));
const plot = (seconds: number, series: Point[], targets?: Point[]) =>
  renderPlot({ title: "Chart", seconds, panels: [{ title: "Load", unit: "%", points: series, targets }] });

Deno.test("a plot draws steps, gaps and the target", () => {
  assertEquals(plot(30, points([3, 0], [9, 3], [15, 1], [21], [27, 1]), points([3, 2])).split("\n"), [
    "Chart",
    "",
    "Load: peak 3%, now 1%, target 2% ···",
    "     3% ┤      ┌───┐",
    "     2% ┤  ····│···│··········",
    "     1% ┤      │   └───    ───",
    "     0% ┤  ────┘",
    "        └┬─────────┬─────────┬",
    "         0s        15s       30s",
    "",
  ]);
});

Deno.test("the target has a row of its own", () => {
  assertMatch(plot(60, points([0, 133]), points([0, 70])), /^ +70% ┤·+$/m);
});

Deno.test("a plot of any length fits 80 columns, and shows a spike of one sync", () => {
  for (const seconds of [30, 104, 105, 419, 3600, 86_400, 7 * 86_400 - 1, 365 * 86_400]) {
    const text = plot(seconds, points([0, 0], [15, 600], [30, 0]));
    assert(text.split("\n").every((line) => line.length <= 80), text);
    assertMatch(text, /^ +600% ┤.*[┐─]/m);
  }
});
