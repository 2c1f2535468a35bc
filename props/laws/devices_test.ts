/** Dynamic resource allocation: who holds a device, and where its users run. */
import { matchesNodeSelector } from "../../lib/api/matching/node_selector.ts";
import { create, remove, revise } from "../../lib/apiserver/calls.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { settle } from "../../lib/world/loop.ts";
import { forkWorld, type World } from "../../lib/world/world.ts";
import {
  type DeviceScene,
  deviceScenes,
  NAMESPACE,
  objectsOf,
  podOf,
  scriptOf,
} from "../arbitraries/devices.ts";
import { law } from "../law.ts";

/** Looks at the cluster after each step. Pods that get no node stay, and may get one later. */
function play(scene: DeviceScene, look: (world: World) => void): void {
  const world = createWorld({ nodes: objectsOf(scene) });
  for (const [index, step] of scene.steps.entries()) {
    const leaving = "deletes" in step && world.store.get("Pod", NAMESPACE, `pod-${step.deletes}`);
    if (leaving) remove(world, leaving);
    else if (!("deletes" in step)) create(world, podOf(scene, index));
    settle(world);
    look(world);
  }
}

law({
  says: "No device is allocated twice.",
  when: "A request with admin access does not count.",
  lesson: "27-volumes-and-devices",
  given: deviceScenes,
  runs: 40,
  reaches: { "several claims hold devices": 0.3, "a pod is left without": 0.3 },
  script: scriptOf,
  holds: (scene, seen) =>
    play(scene, ({ store }) => {
      const held = store.list("ResourceClaim")
        .map(({ status }) => status?.allocation?.devices?.results?.filter((each) => !each.adminAccess) ?? []);
      const devices = held.flat().map(({ driver, pool, device }) => `${driver} ${pool} ${device}`);
      seen("several claims hold devices", held.filter(({ length }) => length > 0).length > 1);
      seen("a pod is left without", store.list("Pod").some(({ spec }) => !spec.nodeName));
      assertEquals(devices, [...new Set(devices)]);
    }),
});

law({
  says: "A claim has devices just while a pod uses it, and every such pod is on a node that reaches them.",
  when: "The scheduler placed the pods.",
  lesson: "27-volumes-and-devices",
  given: deviceScenes,
  runs: 40,
  reaches: { "pods share a claim": 0.1 },
  script: scriptOf,
  holds: (scene, seen) =>
    play(scene, ({ store }) => {
      for (const { metadata: { name }, status } of store.list("ResourceClaim")) {
        const users = store.list("Pod").filter(({ spec, status }) =>
          spec.nodeName &&
          [...spec.resourceClaims!, ...status?.resourceClaimStatuses ?? []].some((use) =>
            use.resourceClaimName === name
          )
        );
        seen("pods share a claim", users.length > 1);
        assertEquals(status?.allocation !== undefined, users.length > 0, name);
        const selector = status?.allocation?.nodeSelector;
        for (const { spec } of selector ? users : []) {
          assert(matchesNodeSelector(selector!, store.get("Node", "", spec.nodeName!)!), name);
        }
      }
    }),
});

/** Empties every slice, or lets every class take any device. */
const upset = fc.constantFrom<{ kind: string; spec: object } | undefined>(
  undefined,
  undefined,
  { kind: "ResourceSlice", spec: { devices: [] } },
  { kind: "DeviceClass", spec: { selectors: [] } },
);

law({
  says:
    "A pod that needs devices gets the same answer from a scheduler that has placed others, and from a fresh one.",
  when: "Always: as devices are taken and freed, and as slices and classes change.",
  lesson: "27-volumes-and-devices",
  given: fc.record({
    scene: deviceScenes,
    upsets: fc.array(upset, { minLength: 7, maxLength: 7 }),
  }),
  runs: 40,
  holds({ scene, upsets }) {
    const outcome = ({ store }: World): unknown =>
      store.list("Pod").map(({ spec, status }) => [spec.nodeName, status?.conditions?.at(-1)?.message]);
    const world = createWorld({ nodes: objectsOf(scene) });
    // Twice through the steps, so that like claims meet again.
    for (const [turn, index] of [...scene.steps.keys(), ...scene.steps.keys()].entries()) {
      const [step, change] = [scene.steps[index], upsets[turn - scene.steps.length]];
      const fresh = forkWorld(world);
      for (const each of [world, fresh]) {
        for (const object of change ? each.store.list(change.kind) : []) {
          revise(each, object, { spec: { ...object.spec as object, ...change!.spec } });
        }
        const pod = podOf(scene, index);
        const leaving = "deletes" in step && each.store.list("Pod")[step.deletes];
        if (leaving) remove(each, leaving);
        if (pod) create(each, { ...pod, metadata: { ...pod.metadata, name: `pod-${turn}` } });
        settle(each);
      }
      assertEquals(outcome(world), outcome(fresh));
    }
  },
});
