import { createWorld } from "../cluster/bootstrap.ts";
import { assertEquals } from "../dev_deps.ts";
import { listEvents, recordEvent } from "./events.ts";
import { forkWorld, type World } from "./world.ts";

function tell(world: World, namespace: string, message: string): void {
  recordEvent(world, world.store.get("Namespace", "", namespace)!, "test", "Normal", "Told", message);
}

function heard(world: World, namespace: string): string[] {
  return listEvents(world, world.store.get("Namespace", "", namespace)).map((each) =>
    `${each.message} x${each.count}`
  );
}

Deno.test("an object's events stay current, and apart from those of other objects and of forks", () => {
  const world = createWorld({ nodes: "none" });
  tell(world, "default", "a");
  tell(world, "kube-system", "b");
  assertEquals(heard(world, "default"), ["a x1"]);
  const fork = forkWorld(world);
  tell(world, "default", "a");
  tell(fork, "default", "c");
  assertEquals(heard(world, "default"), ["a x2"]);
  assertEquals(heard(fork, "default"), ["a x1", "c x1"]);
});

Deno.test("an event counts its repeats, back to the last silence of over an hour", () => {
  const world = createWorld({ nodes: "none" });
  const counts = [0, 3600, 3600, 3600 + 1, 1].map((pause) => {
    world.now += pause;
    tell(world, "default", "other");
    tell(world, "default", "again");
    return listEvents(world).find(({ message }) => message === "again")?.count;
  });
  assertEquals(counts, [1, 2, 3, 1, 2]);
});
