import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

function start(script: string, spec = {}, restartPolicy = "Never") {
  const template = {
    spec: { restartPolicy, containers: [{ name: "c", image: "busybox", command: ["sh", "-c", script] }] },
  };
  const job = { apiVersion: "batch/v1", kind: "Job", metadata: { name: "j" }, spec: { template, ...spec } };
  const { run, session: { world: { store } } } = testShell();
  assertEquals(run(`kubectl apply -f - <<EOF\n${JSON.stringify(job)}\nEOF\n`).err, "");
  const status = () => store.get("Job", "default", "j")!.status!;
  const pods = () => store.list("Pod", "default");
  const conditions = () => status().conditions?.map(({ type, reason }) => `${type} ${reason}`);
  return { run, store, status, pods, conditions };
}

Deno.test("a Job runs `parallelism` pods at a time until it has its completions, and goes after its TTL", () => {
  const { run, store, status, pods, conditions } = start("sleep 10", {
    parallelism: 2,
    completions: 3,
    ttlSecondsAfterFinished: 60,
  });
  assertEquals(status().active, 2);
  run("sleep 10");
  assertEquals([status().active, status().succeeded], [1, 2]);
  run("sleep 69");
  assertEquals(conditions(), ["SuccessCriteriaMet CompletionsReached", "Complete CompletionsReached"]);
  run("sleep 1");
  assertEquals([store.list("Job").length, pods().length], [0, 0]);
});

Deno.test("a failing Job waits 10 s, then 20 s, and gives up past its backoffLimit", () => {
  const { run, pods, conditions } = start("exit 1", { backoffLimit: 2 });
  const counts = [9, 1, 19, 1, 999].map((seconds) => (run(`sleep ${seconds}`), pods().length));
  assertEquals(counts, [1, 2, 2, 3, 3]);
  assertEquals(conditions(), ["FailureTarget BackoffLimitExceeded", "Failed BackoffLimitExceeded"]);
});

Deno.test("restarts in place count against the backoffLimit", () => {
  const { run, pods, conditions } = start("exit 1", { backoffLimit: 2 }, "OnFailure");
  run("sleep 300");
  assertEquals([pods().length, conditions()?.at(-1)], [0, "Failed BackoffLimitExceeded"]);
});

Deno.test("a deleted pod is a failure, and its index is run again", () => {
  const { run, status, pods } = start("sleep 30", {
    completionMode: "Indexed",
    parallelism: 3,
    completions: 3,
  });
  run("kubectl delete pod -l batch.kubernetes.io/job-completion-index=1 --wait=false; sleep 30");
  assertEquals([status().failed, status().completedIndexes], [1, "0,2"]);
  run("sleep 10");
  assertEquals(status().completedIndexes, "0-2");
  assertEquals(pods().map(({ metadata }) => metadata.generateName).sort(), ["j-0-", "j-1-", "j-2-"]);
});

Deno.test("suspending takes the pods away at no cost, and resuming restarts the deadline", () => {
  const { run, status, pods, conditions } = start("work", { activeDeadlineSeconds: 60 });
  const suspend = (value: boolean) => `kubectl patch job j -p '{"spec":{"suspend":${value}}}'`;
  run(`sleep 50; ${suspend(true)}; sleep 100`);
  assertEquals([pods().length, status().failed], [0, undefined]);
  run(`${suspend(false)}; sleep 59`);
  assertEquals(pods().length, 1);
  run("sleep 1");
  assertEquals([pods().length, status().failed, conditions()?.at(-1)], [0, 1, "Failed DeadlineExceeded"]);
});

Deno.test("a podFailurePolicy can fail the Job on an exit code", () => {
  const rules = [{ action: "FailJob", onExitCodes: { operator: "In", values: [42] } }];
  const { status } = start("exit 42", { podFailurePolicy: { rules } });
  assertStringIncludes(status().conditions![1].message!, "exit code 42 matching FailJob rule at index 0");
});

Deno.test("deleting a Job frees its running pods", () => {
  const { run, pods } = start("work");
  run("kubectl delete job j");
  assertEquals(pods(), []);
});
