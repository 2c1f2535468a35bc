/** The resize subresource: the one way to change the CPU and memory of a pod that exists. */
import { limitRanger } from "../admission/limit_range.ts";
import { inTurn } from "../admission/plugin.ts";
import { invalid } from "../api/errors.ts";
import { isTerminating } from "../api/metadata.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Container, Pod } from "../api/types.ts";
import { validateResize } from "../api/validation/pod_resize.ts";
import { without } from "../base/records.ts";
import type { World } from "../world/world.ts";
import { enforceQuotas } from "./quotas.ts";
import { countGeneration } from "./strategies/strategies.ts";

/** A LimitRange treats the resized pod as it would a new one, and a quota charges for the growth. */
export function admitResize(world: World, received: Pod, old: Pod): Pod {
  const isUnbounded = isTerminating(old) || world.config.admission.disabled.includes("LimitRanger");
  const limits = inTurn(isUnbounded ? [] : [limitRanger]);
  const whole = { ...received, spec: { ...received.spec, containers: received.spec?.containers ?? [] } };
  const pod = onlyResources(limits.mutate(whole, world.store) as Pod, old);
  const causes = validateResize(pod, old);
  if (causes.length > 0) throw invalid(kindOf(old), old.metadata.name, causes);
  countGeneration(pod, old);
  limits.validate(pod, world.store);
  enforceQuotas(world, pod, old, true);
  return pod;
}

/** Any other change is dropped without a word, except to the list of containers, which validation refuses. */
function onlyResources(asked: Pod, old: Pod): Pod {
  const lists = ["containers", "initContainers"] as const;
  if (lists.some((list) => (asked.spec[list]?.length ?? 0) !== (old.spec[list]?.length ?? 0))) return asked;
  const spec = { ...old.spec };
  for (const list of lists) {
    if (old.spec[list]) spec[list] = resized(asked.spec[list] ?? [], old.spec[list]);
  }
  return { ...old, metadata: { ...old.metadata }, spec };
}

function resized(asked: Container[], old: Container[]): Container[] {
  if (asked.some(({ name }, index) => name !== old[index].name)) return asked;
  return asked.map(({ resources, resizePolicy }, index) => ({
    ...without(old[index], "resizePolicy"),
    resources,
    ...resizePolicy && { resizePolicy },
  }));
}
