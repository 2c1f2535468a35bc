/** The few things that may change in a pod once it exists. */
import { MAX_INT32 } from "../../base/numbers.ts";
import { equal, without } from "../../base/records.ts";
import { hasLabels } from "../matching/selectors.ts";
import type { NodeSelectorTerm, Pod, PodSpec } from "../types.ts";
import { REQUIRED } from "../well_known.ts";
import { changes, withDiff } from "./changes.ts";
import type { Field } from "./field.ts";
import { checkToleration } from "./placement.ts";
import { checkPod } from "./pod.ts";
import { asStruct } from "./structs.ts";

const ONLY_THESE = "pod updates may not change fields other than `spec.containers[*].image`," +
  "`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations)," +
  "`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";

export function checkPodUpdate(pod: Pod, old: Pod, root: Field): void {
  checkPod(pod, root);
  const [spec, before, field] = [pod.spec ?? { containers: [] }, old.spec, root.at("spec")];
  if (spec === before) return;
  for (const list of ["containers", "initContainers"] as const) {
    if ((spec[list]?.length ?? 0) !== (before[list]?.length ?? 0)) {
      return field.at(list).forbidden("pod updates may not add or remove containers");
    }
  }
  const ofDeadline = field.at("activeDeadlineSeconds");
  const [deadline, oldDeadline] = [spec.activeDeadlineSeconds, before.activeDeadlineSeconds];
  if (deadline !== undefined && (deadline < 0 || deadline > MAX_INT32)) {
    return ofDeadline.between(deadline, 0, MAX_INT32);
  }
  if (oldDeadline !== undefined && deadline === undefined) {
    ofDeadline.invalid(null, "must not update from a positive integer to nil value");
  } else if ((deadline ?? 0) > (oldDeadline ?? Infinity)) {
    return ofDeadline.invalid(deadline, "must be less than or equal to previous value");
  }
  checkTolerationsKept(spec, before, field.at("tolerations"));
  field.at("schedulingGates").each(spec.schedulingGates, (gate, item) => {
    const { name } = gate;
    if (before.schedulingGates?.some((old) => old.name === name)) return;
    if (spec.schedulingGates?.findLast((other) => other.name === name) !== gate) return;
    item.at("name").forbidden(`only deletion is allowed, but found new scheduling gate '${name}'`);
  });
  const isGated = Boolean(before.schedulingGates?.length);
  if (isGated) checkOnlyNarrowed(spec, before, field);
  const diff = changes(fixedPart(before, isGated), fixedPart(spec, isGated));
  if (diff.length > 0) field.forbidden(withDiff(ONLY_THESE, diff));
}

function fixedPart(spec: PodSpec, isGated: boolean): object {
  const { containers, initContainers, affinity = {}, terminationGracePeriodSeconds: grace = 30 } = spec;
  return {
    ...without(spec, "activeDeadlineSeconds", "tolerations", "schedulingGates"),
    containers: containers.map((container) => without(container, "image")),
    initContainers: initContainers?.map((container) => without(container, "image")),
    terminationGracePeriodSeconds: grace < 0 ? 1 : grace,
    ...isGated && { nodeSelector: undefined, affinity: without(affinity, "nodeAffinity") },
  };
}

function checkTolerationsKept({ tolerations = [] }: PodSpec, before: PodSpec, field: Field): void {
  const kept = tolerations.map((toleration) => without(toleration, "tolerationSeconds"));
  for (const old of before.tolerations ?? []) {
    if (kept.some((toleration) => equal(toleration, without(old, "tolerationSeconds")))) continue;
    return field.forbidden("existing toleration can not be modified except its tolerationSeconds");
  }
  field.each(tolerations, checkToleration);
}

/** While a pod is gated, its choice of nodes may shrink but not grow. */
function checkOnlyNarrowed(spec: PodSpec, before: PodSpec, field: Field): void {
  if (!hasLabels(before.nodeSelector, spec.nodeSelector)) {
    field.at("nodeSelector").invalid(
      spec.nodeSelector,
      "only additions to spec.nodeSelector are allowed (no mutations or deletions)",
    );
  }
  const [terms, oldTerms] = [spec, before].map(({ affinity }) =>
    affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms
  );
  if (!oldTerms?.length) return;
  const place = field.at(`affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms`);
  if (terms?.length !== oldTerms.length) {
    return place.invalid(
      asStruct(terms, "NodeSelectorTerm"),
      "no additions/deletions to non-empty NodeSelectorTerms list are allowed",
    );
  }
  place.each(terms, (term, item, index) => {
    if (onlyAddsTo(term, oldTerms[index])) return;
    item.invalid(
      asStruct(term, "NodeSelectorTerm"),
      "only additions are allowed (no mutations or deletions)",
    );
  });
}

function onlyAddsTo(term: NodeSelectorTerm, old: NodeSelectorTerm): boolean {
  const lists = ["matchExpressions", "matchFields"] as const;
  // An empty term matches no node, so to add to it would widen the choice.
  if (lists.every((list) => !old[list]?.length)) return lists.every((list) => !term[list]?.length);
  return lists.every((list) =>
    (old[list] ?? []).every((requirement, index) => equal(requirement, term[list]?.[index]))
  );
}
