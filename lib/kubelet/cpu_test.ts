import { assertEquals } from "../dev_deps.ts";
import { shareCpu } from "./cpu.ts";
import { type PodLoad, totalOf } from "./load.ts";
import { guaranteed, pod, using } from "./test_objects.ts";

const shares = (...loads: PodLoad[]) => shareCpu(2000, loads).map((load) => Math.round(totalOf(load, "cpu")));
const asking = (cpu: string, wanted: number) => using(pod("p", { requests: { cpu } }), { cpu: wanted });

Deno.test("a limit throttles on an idle node, and a request does not", () => {
  assertEquals(shares(using(pod("p", guaranteed("200m", "1Mi")), { cpu: 900 }), asking("100m", 900)), [
    200,
    900,
  ]);
  assertEquals(shares(using(pod("p", guaranteed("1m", "1Mi")), { cpu: 900 })), [10]);
});

Deno.test("what a modest pod leaves is shared by request", () => {
  assertEquals(shares(asking("1", 400), asking("100m", 2000), asking("300m", 2000)), [400, 400, 1200]);
});

Deno.test("all BestEffort pods together weigh 2", () => {
  const hog = using(pod("p"), { cpu: 2000 });
  assertEquals(shares(asking("98m", 2000), hog, hog), [1960, 20, 20]);
});

Deno.test("an idle Burstable pod lends its weight to its class", () => {
  const hog = using(pod("p"), { cpu: 2000 });
  assertEquals(shares(asking("98m", 2000), asking("900m", 0), hog), [1996, 0, 4]);
});

Deno.test("a pod-level limit is shared by the containers' requests", () => {
  const containers = ["100m", "300m"].map((cpu) => ({ name: cpu, resources: { requests: { cpu } } }));
  const load = using(pod("p", {}, { containers, resources: { limits: { cpu: "800m" } } }), { cpu: 900 }, {
    cpu: 900,
  });
  assertEquals([...shareCpu(2000, [load])[0].containers.values()].map(({ cpu }) => cpu), [200, 600]);
});
