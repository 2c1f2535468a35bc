import { own } from "../../base/records.ts";
import type { Labels, PodAffinity, PodAffinityTerm, PodSpec, Requirement } from "../types.ts";
import { PREFERRED, REQUIRED } from "../well_known.ts";

/** Writes the pod's own values for `matchLabelKeys` and `mismatchLabelKeys` into its selectors. */
export function withLabelKeysResolved(spec: PodSpec, labels: Labels | undefined): PodSpec {
  const requirements = (keys: string[] = [], operator: string): Requirement[] =>
    keys.filter((key) => own(labels, key) !== undefined).map((key) => ({
      key,
      operator,
      values: [labels![key]],
    }));
  const resolve = <T extends PodAffinityTerm>(term: T): T => {
    const more = [
      ...requirements(term.matchLabelKeys, "In"),
      ...requirements(term.mismatchLabelKeys, "NotIn"),
    ];
    if (!term.labelSelector || more.length === 0) return term;
    const matchExpressions = [...term.labelSelector.matchExpressions ?? [], ...more];
    return { ...term, labelSelector: { ...term.labelSelector, matchExpressions } };
  };
  const resolveAll = ({ [REQUIRED]: required, [PREFERRED]: preferred }: PodAffinity): PodAffinity => ({
    ...required && { [REQUIRED]: required.map(resolve) },
    ...preferred && {
      [PREFERRED]: preferred.map((each) => (
        { ...each, podAffinityTerm: resolve(each.podAffinityTerm ?? { topologyKey: "" }) }
      )),
    },
  });
  const { affinity, topologySpreadConstraints: spread } = spec;
  return {
    ...spec,
    ...spread && { topologySpreadConstraints: spread.map(resolve) },
    ...affinity && {
      affinity: {
        ...affinity,
        ...affinity.podAffinity && { podAffinity: resolveAll(affinity.podAffinity) },
        ...affinity.podAntiAffinity && { podAntiAffinity: resolveAll(affinity.podAntiAffinity) },
      },
    },
  };
}
