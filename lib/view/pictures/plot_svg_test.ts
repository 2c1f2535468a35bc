import type { Point } from "../../advice/hpa_chart.ts";
import { assert, assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { plotSvg } from "./plot_svg.ts";

const points = (...pairs: [number, number?][]): Point[] => pairs.map(([time, value]) => ({ time, value }));
const plot = (seconds: number, series: Point[], targets?: Point[], title = "Load") =>
  plotSvg({ title, seconds, panels: [{ title, unit: "%", points: series, targets }] });
const paths = (svg: string, name: string) =>
  [...svg.matchAll(new RegExp(`class="${name}" d="(.*?)"`, "g"))].map(([, path]) => path);

Deno.test("an SVG plot draws steps to scale, breaks at a gap, and names its target", () => {
  const svg = plot(100, points([0, 0], [25, 4], [50], [75, 1]), points([0, 2]));
  assertEquals(paths(svg, "series"), ["M72 156H217V68H362", "M507 134H652"]);
  assertEquals(paths(svg, "target"), ["M72 112H652"]);
  assertStringIncludes(svg, "Load: peak 4%, now 1%");
  assertStringIncludes(svg, "target 2%");
});

Deno.test("an SVG plot of any length and height has few labels, and only finite figures", () => {
  for (const size of [0, 1, 104, 86_400, 1e9]) {
    const svg = plot(size, points([0, size]));
    assert(!/NaN|Infinity|undefined/.test(svg) && svg.split("<text").length < 20, svg);
  }
});

Deno.test("markup in a metric's name stays text", () => {
  const svg = plot(60, points([0, 1]), undefined, "<script>&");
  assert(!svg.includes("<script"));
  assertStringIncludes(svg, "&lt;script&gt;&amp;");
});

Deno.test("a narrow SVG plot fits a phone: its heading wraps, and its time labels stay apart", () => {
  const panel = { title: "Utilization of requested cpu", unit: "%", points: points([0, 133]) };
  const svg = plotSvg({ title: "web", seconds: 600, panels: [panel] }, "narrow");
  assertStringIncludes(svg, 'width="288"');
  assertStringIncludes(svg, ">peak 133%, now 133%<");
  const labels = [...svg.matchAll(/x="([\d.]+)"[^>]*"middle"/g)].map(([, x]) => Number(x));
  assert(labels.length > 1 && labels[1] - labels[0] >= 48, String(labels));
});
