import type { Pod } from "../api/types.ts";
import { assertEquals } from "../dev_deps.ts";
import { type DrainConsent, treatmentOf } from "./drain_filters.ts";

const MIRROR = { annotations: { "kubernetes.io/config.mirror": "hash" } };
const ownedBy = (kind: string, name: string) => ({ ownerReferences: [{ kind, name, controller: true }] });

function pod(metadata: object, spec: object = {}, phase = "Running"): Pod {
  return { metadata: { name: "p", namespace: "default", ...metadata }, spec, status: { phase } } as Pod;
}

const action = (subject: Pod, consent: DrainConsent = {}) =>
  treatmentOf(subject, consent, (namespace, name) => `${namespace}/${name}` === "default/agent").action;

Deno.test("a drain leaves mirror pods, and removes any other finished pod without consent", () => {
  assertEquals(action(pod(MIRROR)), "leave");
  assertEquals(action(pod(MIRROR, {}, "Failed")), "leave");
  assertEquals(action(pod(ownedBy("DaemonSet", "agent"), {}, "Succeeded")), "remove");
});

Deno.test("each kind of pod that stops a drain has its own flag", () => {
  const cases: [Pod, DrainConsent, string][] = [
    [pod(ownedBy("DaemonSet", "agent")), { ignoreDaemonSets: true }, "leave"],
    [pod(ownedBy("DaemonSet", "gone")), { force: true }, "remove"],
    [pod(ownedBy("Job", "j"), { volumes: [{ emptyDir: {} }] }), { deleteEmptyDirData: true }, "remove"],
    [pod({}), { force: true }, "remove"],
  ];
  for (const [subject, consent, expected] of cases) {
    assertEquals([action(subject), action(subject, consent)], ["refuse", expected]);
  }
});
