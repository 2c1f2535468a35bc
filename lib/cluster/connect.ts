import type { Client } from "../api/request.ts";
import { discover } from "../apiserver/discovery.ts";
import { request } from "../apiserver/request.ts";
import { settle, sleepUntil } from "../world/loop.ts";
import { forkWorld, type World } from "../world/world.ts";
import { exec, logOf } from "./containers.ts";
import { nodeMetrics, podMetrics } from "./metrics_server.ts";

/** A client's line to a cluster. */
export function connect(world: World): Client {
  return {
    request: (asked) => request(world, asked),
    kinds: () => discover(world),
    fork: () => connect(forkWorld(world)),
    now: () => world.now,
    wait(seconds, done = () => false): boolean {
      if (seconds !== undefined) return sleepUntil(world, seconds, done);
      settle(world);
      return done();
    },
    nextDue: () => world.timers.peek()?.at ?? Infinity,
    hasMetrics: () => world.config.metricsServer,
    podMetrics: (pod) => podMetrics(world, pod),
    nodeMetrics: (node) => nodeMetrics(world, node),
    exec: (pod, container, command) => exec(world, pod, container, command),
    log: (pod, container, previous) => logOf(world, pod, container, previous),
  };
}
