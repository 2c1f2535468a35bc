import { assertEquals } from "../dev_deps.ts";
import { Store } from "./store.ts";

const node = (name: string, labels = {}) => ({ apiVersion: "v1", kind: "Node", metadata: { name, labels } });
const names = (store: Store) => store.list("Node").map(({ metadata }) => metadata.name).sort();

Deno.test("a store and its fork never see each other's writes", () => {
  const parent = new Store();
  parent.write("Node", undefined, node("a"), 0);
  const fork = parent.fork();
  parent.write("Node", undefined, node("b"), 0);
  fork.write("Node", node("a"), undefined, 0);
  fork.write("Node", undefined, node("c"), 0);
  assertEquals([names(parent), names(fork)], [["a", "b"], ["c"]]);
});

Deno.test("a store can go back to any revision", () => {
  const store = new Store();
  const first = store.write("Node", undefined, node("a"), 0);
  store.write("Node", node("a"), node("a", { disk: "ssd" }), 1);
  store.write("Node", undefined, node("b"), 2);
  assertEquals(store.at(first).list("Node"), [node("a")]);
  assertEquals(names(store), ["a", "b"]);
});
