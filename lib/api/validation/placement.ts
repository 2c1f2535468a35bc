/** The fields that steer a pod to a node: affinity, tolerations, taints and spread constraints. */
import { TAINT_EFFECTS } from "../matching/taints.ts";
import type {
  Affinity,
  LabelSelector,
  NodeSelector,
  NodeSelectorTerm,
  PodAffinity,
  PodAffinityTerm,
  Taint,
  Toleration,
  TopologySpreadConstraint,
} from "../types.ts";
import { PREFERRED, REQUIRED } from "../well_known.ts";
import type { Field } from "./field.ts";
import { BAD_OPERATOR, checkLabelSelector, checkSetOperator } from "./metadata.ts";
import {
  dnsLabelProblems,
  dnsSubdomainProblems,
  labelValueProblems,
  qualifiedNameProblems,
} from "./names.ts";
import { asStruct } from "./structs.ts";

export function checkAffinity({ nodeAffinity, podAffinity, podAntiAffinity }: Affinity, field: Field): void {
  const nodes = field.at("nodeAffinity");
  if (nodeAffinity?.[REQUIRED]) checkNodeSelector(nodeAffinity[REQUIRED], nodes.at(REQUIRED));
  nodes.at(PREFERRED).each(nodeAffinity?.[PREFERRED], ({ weight, preference = {} }, item) => {
    checkWeight(weight, item);
    checkNodeTerm(preference, false, item.at("preference"));
  });
  if (podAffinity) checkPodAffinity(podAffinity, field.at("podAffinity"));
  if (podAntiAffinity) checkPodAffinity(podAntiAffinity, field.at("podAntiAffinity"));
}

function checkWeight(weight = 0, field: Field): void {
  if (weight < 1 || weight > 100) field.at("weight").invalid(weight, "must be in the range 1-100");
}

export function checkNodeSelector({ nodeSelectorTerms }: NodeSelector, field: Field): void {
  const terms = field.at("nodeSelectorTerms");
  if (!nodeSelectorTerms?.length) terms.required("must have at least one node selector term");
  terms.each(nodeSelectorTerms, (term, item) => checkNodeTerm(term, true, item));
}

/** Only a required term's values must be valid label values. */
function checkNodeTerm(term: NodeSelectorTerm, isRequired: boolean, field: Field): void {
  field.at("matchExpressions").each(term.matchExpressions, ({ key, operator = "", values }, item) => {
    if (operator === "Gt" || operator === "Lt") {
      if (values?.length !== 1) {
        item.at("values").required("must be specified single value when `operator` is 'Lt' or 'Gt'");
      }
    } else checkSetOperator(operator, values, item);
    item.at("key").obeys(key, qualifiedNameProblems);
    if (isRequired) item.at("values").eachObeys(values, labelValueProblems);
  });
  field.at("matchFields").each(term.matchFields, ({ key = "", operator = "", values }, item) => {
    if (operator !== "In" && operator !== "NotIn") item.at("operator").invalid(operator, BAD_OPERATOR);
    else if (values?.length !== 1) {
      item.at("values").required(
        "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
      );
    }
    if (key !== "metadata.name") item.at("key").invalid(key, "not a valid field selector key");
    else item.at("values").eachObeys(values, dnsSubdomainProblems);
  });
}

function checkPodAffinity(affinity: PodAffinity, field: Field): void {
  field.at(REQUIRED).each(affinity[REQUIRED], checkPodTerm);
  field.at(PREFERRED).each(affinity[PREFERRED], ({ weight, podAffinityTerm = { topologyKey: "" } }, item) => {
    checkWeight(weight, item);
    checkPodTerm(podAffinityTerm, item.at("podAffinityTerm"));
  });
}

function checkPodTerm(term: PodAffinityTerm, field: Field): void {
  checkLabelSelector(term.labelSelector, field.at("labelSelector"));
  checkLabelSelector(term.namespaceSelector, field.at("namespaceSelector"));
  for (const name of term.namespaces ?? []) field.at("namespace").obeys(name, dnsLabelProblems);
  checkLabelKeys(term, field);
  if (!term.topologyKey) field.at("topologyKey").required("can not be empty");
  field.at("topologyKey").obeys(term.topologyKey, qualifiedNameProblems);
}

function checkLabelKeys(term: PodAffinityTerm, field: Field): void {
  for (const list of ["matchLabelKeys", "mismatchLabelKeys"] as const) {
    if (!term[list]?.length) continue;
    if (!term.labelSelector) field.at(list).forbidden("must not be specified when labelSelector is not set");
    else field.at(list).eachObeys(term[list], qualifiedNameProblems);
  }
  if (!term.matchLabelKeys) return;
  // By now a pod's selector has gained one expression for each key, so only a second use is a clash.
  for (const key of repeatedKeys(term.labelSelector ?? {})) {
    const index = term.matchLabelKeys.lastIndexOf(key);
    if (index >= 0) field.at(index).invalid(key, "exists in both matchLabelKeys and labelSelector");
  }
  field.at("matchLabelKeys").each(term.matchLabelKeys, (key, item) => {
    if (term.mismatchLabelKeys?.includes(key)) {
      item.invalid(key, "exists in both matchLabelKeys and mismatchLabelKeys");
    }
  });
}

function repeatedKeys({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string[] {
  const keys = [...Object.keys(matchLabels), ...matchExpressions.map(({ key }) => key)];
  return keys.filter((key, index) => keys.indexOf(key) < index);
}

export function checkSpread(constraints: TopologySpreadConstraint[] = [], field: Field): void {
  field.each(constraints, (constraint, item, index) => {
    const { maxSkew = 0, topologyKey = "", whenUnsatisfiable = "", minDomains } = constraint;
    item.at("maxSkew").positive(maxSkew, "zero");
    if (!topologyKey) item.at("topologyKey").required("can not be empty");
    item.at("whenUnsatisfiable").oneOf(whenUnsatisfiable, ["DoNotSchedule", "ScheduleAnyway"]);
    const isRepeated = constraints.some((other, later) =>
      later > index && other.topologyKey === constraint.topologyKey &&
      other.whenUnsatisfiable === constraint.whenUnsatisfiable
    );
    if (isRepeated) {
      item.at("{topologyKey, whenUnsatisfiable}").duplicate(`{${topologyKey}, ${whenUnsatisfiable}}`);
    }
    item.at("minDomains").positive(minDomains, "zero");
    if (minDomains !== undefined && whenUnsatisfiable !== "DoNotSchedule") {
      item.at("minDomains").invalid(
        minDomains,
        `can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ${whenUnsatisfiable}`,
      );
    }
    for (const policy of ["nodeAffinityPolicy", "nodeTaintsPolicy"] as const) {
      item.at(policy).optionalOneOf(constraint[policy], "Honor", "Ignore");
    }
    checkLabelKeys(constraint, item);
    checkLabelSelector(constraint.labelSelector, item.at("labelSelector"));
  });
}

const joinedValueProblems = (value: string): string[] => {
  const problems = labelValueProblems(value);
  return problems.length > 0 ? [problems.join(";")] : [];
};

export function checkToleration(toleration: Toleration, field: Field): void {
  const { key, operator = "", value, effect = "", tolerationSeconds } = toleration;
  const ofOperator = field.at("operator");
  if (key) field.at("key").obeys(key, qualifiedNameProblems);
  else if (operator !== "Exists") {
    ofOperator.invalid(
      operator,
      'operator must be Exists when `key` is empty, which means "match all values and all keys"',
      "key",
    );
  }
  if (tolerationSeconds !== undefined && effect !== "NoExecute") {
    field.at("effect").invalid(effect, "effect must be 'NoExecute' when `tolerationSeconds` is set");
  }
  if (operator === "" || operator === "Equal") ofOperator.obeys(value, joinedValueProblems);
  else if (operator !== "Exists") ofOperator.oneOf(operator, ["Equal", "Exists"]);
  else if (value) ofOperator.invalid(value, "value must be empty when `operator` is 'Exists'");
  if (effect) field.at("effect").oneOf(effect, TAINT_EFFECTS);
}

export function checkTaints(taints: Taint[] | undefined, field: Field): void {
  const seen = new Set<string>();
  field.each(taints, (taint, item) => {
    item.at("key").obeys(taint.key, qualifiedNameProblems);
    item.at("value").obeys(taint.value, joinedValueProblems);
    item.at("effect").requiredOneOf(taint.effect, TAINT_EFFECTS);
    const rule = "taints must be unique by key and effect pair";
    item.unique(`${taint.key}:${taint.effect}`, seen, asStruct(taint, "Taint"), rule);
  });
}
