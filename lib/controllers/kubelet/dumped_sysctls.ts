/** A dump does not hold its kubelets' settings, but its running pods show which unsafe sysctls they allow. */
import { isKind } from "../../api/metadata.ts";
import type { KubeObject, Node, Pod } from "../../api/types.ts";
import { isAllowedSysctl } from "../../kubelet/sysctls.ts";
import { assumed } from "../../world/caveats.ts";
import { asDumped, restored } from "../../world/restored.ts";
import { defineMemory, type World } from "../../world/world.ts";

const proven = defineMemory<string[]>("sysctls that dumped pods run with");

const unsafeIn = ({ spec }: Pod): string[] =>
  (spec.securityContext?.sysctls ?? []).map(({ name }) => name).filter((name) => !isAllowedSysctl(name, []));

const runningWith = (object: KubeObject): string[] =>
  isKind(object, "Pod") && object.status?.phase === "Running" ? unsafeIn(object) : [];

/** Those of the pod's unsafe sysctls that a dumped node is taken to allow. */
export function assumedSysctls(world: World, pod: Pod, node: Node): string[] {
  if (!asDumped(world, node)) return [];
  const known = proven.get(world, "") ?? [...new Set([...restored.all(world).values()].flatMap(runningWith))];
  proven.set(world, "", known);
  const names = unsafeIn(pod).filter((name) => isAllowedSysctl(name, known));
  for (const name of names) {
    assumed(world, node, `the kubelet allows the sysctl ${name}, since a pod of the dump runs with it`);
  }
  return names;
}
