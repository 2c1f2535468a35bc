/** Whether a toleration matches a taint. */
import type { Node, Taint, Toleration } from "../types.ts";

export const TAINT_EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

/** A toleration with no effect matches every effect, and one with no key every key. */
export function tolerates(toleration: Toleration, taint: Taint): boolean {
  if (toleration.effect && toleration.effect !== taint.effect) return false;
  if (toleration.key && toleration.key !== taint.key) return false;
  return toleration.operator === "Exists" || (toleration.value ?? "") === (taint.value ?? "");
}

/** The taints, among those with one of `effects`, that no toleration matches. */
export function untolerated(
  taints: Taint[] | undefined,
  tolerations: Toleration[] | undefined,
  effects: string[],
): Taint[] {
  if (!taints) return [];
  return taints.filter((taint) =>
    effects.includes(taint.effect) && !tolerations?.some((toleration) => tolerates(toleration, taint))
  );
}

/** `key=value:Effect` */
export function formatTaint({ key, value, effect }: Taint): string {
  return `${key}${value ? `=${value}` : ""}${effect ? `:${effect}` : ""}`;
}

export function noExecuteTaints(node: Node | undefined): Taint[] {
  return node?.spec?.taints?.filter(({ effect }) => effect === "NoExecute") ?? [];
}
