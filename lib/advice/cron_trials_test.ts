import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { manifest, manifestsOf } from "../manifest/test_manifests.ts";
import { check } from "./check.ts";
import { takeIn } from "./intake/intake.ts";

const checked = (...objects: unknown[]) => check(takeIn(manifestsOf(objects), { nodes: "1x2cpu/4Gi" }));
function jobSpec(cpu: string, command = ["work"], more = {}): object {
  const containers = [{ name: "c", image: "busybox", command, resources: { requests: { cpu } } }];
  return { template: { spec: { restartPolicy: "Never", containers, ...more } } };
}
const job = (spec: object) => manifest("Job", "once", spec);
const cronJob = (name: string, spec: object) =>
  manifest("CronJob", name, { schedule: "0 * * * *", jobTemplate: { spec } });

Deno.test("each CronJob must fit beside the workloads, but not beside other CronJobs", () => {
  const { setbacks } = checked(
    cronJob("a", jobSpec("1")),
    cronJob("big", jobSpec("2")),
    cronJob("b", jobSpec("1")),
    job(jobSpec("1")),
  );
  assertEquals(setbacks.flatMap(({ findings }) => findings.map(({ object }) => object)), ["CronJob/big"]);
  assertEquals(setbacks[0].explain().nodes[0].reasons, ["Insufficient cpu"]);
});

Deno.test("a Job that completes passes the check, and one that fails does not", () => {
  assertEquals(checked(job({ ...jobSpec("1", ["true"]), ttlSecondsAfterFinished: 0 })).verdict, "ok");
  const { verdict, findings } = checked(job({ ...jobSpec("1", ["false"]), backoffLimit: 1 }));
  assertEquals(verdict, "blocked");
  assertStringIncludes(findings[0].message, "BackoffLimitExceeded");
});
