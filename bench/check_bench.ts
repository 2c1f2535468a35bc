/** The workloads of `bench:cli` at a tenth of their size and in one process, for `deno bench`. */
import type { KubeObject } from "../lib/api/types.ts";
import { toJson, toYaml } from "../lib/manifest/print.ts";
import { testShell } from "../lib/shell/testing.ts";
import { asList, fittingCluster, oversizedDeployments, oversizedPods, ZONE } from "./clusters.ts";
import { dumpedCluster } from "./dump.ts";

function benchCheck(name: string, objects: () => KubeObject[], flags = "", print = toJson): void {
  let input: string | undefined;
  Deno.bench(name, { n: 3, warmup: 1 }, (timer) => {
    input ??= print(asList(objects()));
    const shell = testShell({ files: { input } });
    timer.start();
    const { err } = shell.run(`podlab check input -o json ${flags}`);
    timer.end();
    if (err) throw new Error(err);
  });
}

benchCheck("place 15,000 pods on 500 nodes", () => fittingCluster(500, 15_000));
benchCheck("drain a node of a JSON dump of 3,000 pods", () => dumpedCluster(100, 3000), "--drain node-0");
benchCheck(
  "drain a node of a YAML dump of 3,000 pods",
  () => dumpedCluster(100, 3000),
  "--drain node-0",
  toYaml,
);
benchCheck("report 500 Pending replicas", () => oversizedDeployments(100, 500));
benchCheck("report 500 Pending bare pods", () => oversizedPods(100, 500));
benchCheck("fail a zone under 3,000 pods", () => fittingCluster(100, 3000), `--fail ${ZONE}=a`);
benchCheck("drain each of 100 nodes under 1,000 pods", () => fittingCluster(100, 1000), "--drain-each");
