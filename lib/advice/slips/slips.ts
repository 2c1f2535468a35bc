/** Looks through the input for what Kubernetes accepts in silence. */
import { isKind } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import type { World } from "../../world/world.ts";
import { pitfallsIn } from "../causes/pitfalls.ts";
import { autoscalerSlips } from "./autoscalers.ts";
import { budgetSlips } from "./budgets.ts";
import { nodeKeySlips } from "./node_keys.ts";
import type { Slip } from "./slip.ts";
import { unitSlips } from "./units.ts";

export function slipFinder(world: World): (object: KubeObject) => Slip[] {
  const nodeKeys = new Set(
    world.store.list("Node").flatMap(({ metadata }) => Object.keys(metadata.labels ?? {})),
  );
  return (object) => {
    if (isKind(object, "PodDisruptionBudget")) return budgetSlips(world, object);
    if (isKind(object, "HorizontalPodAutoscaler")) return autoscalerSlips(world, object);
    return [...unitSlips(object), ...nodeKeySlips(object, nodeKeys), ...pitfallsIn(world, object)];
  };
}
