/** The labels that tell a node's system and architecture. */
import type { Labels } from "./types.ts";

export const ARCH_LABEL = "kubernetes.io/arch";
export const OS_LABEL = "kubernetes.io/os";

/** Their deprecated copies, which every real node still has, and old manifests select by. */
export function betaLabelsFor(labels: Labels = {}): Labels {
  const present = [ARCH_LABEL, OS_LABEL].filter((key) => labels[key] !== undefined);
  return Object.fromEntries(present.map((key) => [`beta.${key}`, labels[key]]));
}
