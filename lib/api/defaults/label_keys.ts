import { own, shallowCopy } from "../../base/records.ts";
import type { Labels, PodAffinity, PodAffinityTerm, PodSpec, Requirement } from "../types.ts";
import { PREFERRED, REQUIRED } from "../well_known.ts";

/** Writes the pod's own values for `matchLabelKeys` and `mismatchLabelKeys` into its selectors. */
export function withLabelKeysResolved(spec: PodSpec, labels: Labels | undefined): PodSpec {
  if (!spec.affinity && !spec.topologySpreadConstraints) return spec;
  const requirements = (keys: string[] = [], operator: string): Requirement[] =>
    keys.filter((key) => own(labels, key) !== undefined).map((key) => ({
      key,
      operator,
      values: [labels![key]],
    }));
  const resolve = <T extends PodAffinityTerm>(term: T): T => {
    if (!term.matchLabelKeys && !term.mismatchLabelKeys) return term;
    const more = [
      ...requirements(term.matchLabelKeys, "In"),
      ...requirements(term.mismatchLabelKeys, "NotIn"),
    ];
    if (!term.labelSelector || more.length === 0) return term;
    const matchExpressions = [...term.labelSelector.matchExpressions ?? [], ...more];
    return { ...term, labelSelector: { ...term.labelSelector, matchExpressions } };
  };
  const resolveAll = (side: PodAffinity): PodAffinity => {
    const resolved = shallowCopy(side);
    if (side[REQUIRED]) resolved[REQUIRED] = side[REQUIRED].map(resolve);
    if (side[PREFERRED]) {
      resolved[PREFERRED] = side[PREFERRED].map((each) => (
        { ...each, podAffinityTerm: resolve(each.podAffinityTerm ?? { topologyKey: "" }) }
      ));
    }
    return resolved;
  };
  const result = shallowCopy(spec);
  const { affinity, topologySpreadConstraints: spread } = spec;
  if (spread) result.topologySpreadConstraints = spread.map(resolve);
  if (affinity?.podAffinity || affinity?.podAntiAffinity) {
    result.affinity = shallowCopy(affinity);
    if (affinity.podAffinity) result.affinity.podAffinity = resolveAll(affinity.podAffinity);
    if (affinity.podAntiAffinity) result.affinity.podAntiAffinity = resolveAll(affinity.podAntiAffinity);
  }
  return result;
}
