import type { Client } from "../api/request.ts";
import { discover } from "../apiserver/discovery.ts";
import { request } from "../apiserver/request.ts";
import { settle, sleepUntil } from "../world/loop.ts";
import type { World } from "../world/world.ts";

/** A client's line to a cluster. */
export function connect(world: World): Client {
  return {
    request: (asked) => request(world, asked),
    kinds: () => discover(world),
    now: () => world.now,
    wait(seconds, done = () => false): boolean {
      if (seconds !== undefined) return sleepUntil(world, seconds, done);
      settle(world);
      return done();
    },
  };
}
