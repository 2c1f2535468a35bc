import { manifest } from "../manifest/test_manifests.ts";
import { createWorld } from "./bootstrap.ts";
import { assertEquals } from "../dev_deps.ts";
import { create } from "../apiserver/calls.ts";
import { failNode } from "./node_failure.ts";
import type { ConfigChanges } from "../world/config.ts";
import { sleep } from "../world/loop.ts";

const pod = (command = ["sleep", "1d"]) =>
  manifest("Pod", "p", {
    restartPolicy: "OnFailure",
    containers: [{ name: "c", image: "busybox", command }],
  });

function started(config: ConfigChanges, command?: string[]) {
  const world = createWorld({ nodes: "2x1cpu/1Gi", config });
  create(world, pod(command));
  sleep(world, 0);
  return { world, stored: () => world.store.get("Pod", "default", "p")! };
}

Deno.test("admission plugins are made from the cluster's configuration", () => {
  const seconds = (admission = {}) =>
    started({ admission }).stored().spec.tolerations?.map((each) => each.tolerationSeconds);
  assertEquals(seconds({}), [300, 300]);
  assertEquals(seconds({ defaultTolerationSeconds: 20 }), [20, 20]);
  assertEquals(seconds({ disabled: ["DefaultTolerationSeconds"] }), undefined);
});

Deno.test("the node controller keeps the configured grace period", () => {
  const readyAfter = (controllers = {}) => {
    const { world, stored } = started({ controllers });
    failNode(world, stored().spec.nodeName!);
    sleep(world, 10);
    return stored().status?.conditions?.find(({ type }) => type === "Ready")?.status;
  };
  assertEquals([readyAfter({}), readyAfter({ nodeMonitorGracePeriod: 5 })], ["True", "False"]);
});

Deno.test("the kubelet keeps the configured longest back-off", () => {
  const restarts = (kubelet = {}) => {
    const { world, stored } = started({ kubelet }, ["false"]);
    sleep(world, 100);
    return stored().status?.containerStatuses?.[0].restartCount;
  };
  assertEquals([restarts({}), restarts({ maxContainerRestartPeriod: 10 })], [4, 11]);
});
