import type { ContainerState, ContainerStatus, Pod, PodStatus } from "../../../api/types.ts";
import { assertEquals } from "../../../dev_deps.ts";
import { POD_COLUMNS } from "./pods.ts";

const DONE = { terminated: { exitCode: 0, reason: "Completed" } };

function container(
  name: string,
  state: ContainerState,
  more: Partial<ContainerStatus> = {},
): ContainerStatus {
  return { name, state, ready: "running" in state, started: "running" in state, restartCount: 0, ...more };
}

/** READY, STATUS and RESTARTS of a pod with an init container, a sidecar and a main container. */
function summary(status: PodStatus, deletionTimestamp?: string): string {
  const initContainers = [{ name: "init" }, { name: "side", restartPolicy: "Always" }];
  const pod: Pod = {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "p", deletionTimestamp },
    spec: { initContainers, containers: [{ name: "main" }] },
    status,
  };
  return POD_COLUMNS.slice(1, 4).map(({ cell }) => cell(pod, 60)).join(" ");
}

Deno.test("a pod that is starting shows its init containers' progress or trouble", () => {
  const starting = (...initContainerStatuses: ContainerStatus[]): string =>
    summary({ phase: "Pending", initContainerStatuses });
  assertEquals(starting(container("init", { running: {} })), "0/2 Init:0/2 0");
  assertEquals(
    starting(container("init", { terminated: { exitCode: 2 } }, { restartCount: 3 })),
    "0/2 Init:ExitCode:2 3",
  );
  assertEquals(
    starting(container("init", DONE), container("side", { waiting: { reason: "PodInitializing" } })),
    "0/2 Init:1/2 0",
  );
});

Deno.test("a started pod counts its sidecars, and forgets its init containers' restarts", () => {
  const initContainerStatuses = [
    container("init", DONE, { restartCount: 5 }),
    container("side", { running: {} }),
  ];
  const lastState = { terminated: { exitCode: 137, finishedAt: "1970-01-01T00:00:50Z" } };
  const crashed = container("main", { waiting: { reason: "CrashLoopBackOff" } }, {
    restartCount: 2,
    lastState,
  });
  assertEquals(
    summary({ phase: "Running", initContainerStatuses, containerStatuses: [crashed] }),
    "1/2 CrashLoopBackOff 2 (10s ago)",
  );
});

Deno.test("a gate, a reason and a deletion each replace the phase", () => {
  const conditions = [{ type: "PodScheduled", status: "False", reason: "SchedulingGated" }];
  assertEquals(summary({ phase: "Pending", conditions }), "0/2 SchedulingGated 0");
  assertEquals(summary({ phase: "Failed", reason: "Evicted" }, "1970-01-01T00:01:00Z"), "0/2 Evicted 0");
  assertEquals(summary({ phase: "Running" }, "1970-01-01T00:01:00Z"), "0/2 Terminating 0");
});
