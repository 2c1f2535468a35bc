/** Names, labels, annotations, owners and label selectors. */
import { sum } from "../../base/numbers.ts";
import { remembering, stableJson } from "../../base/records.ts";
import type { Labels, LabelSelector, ObjectMeta } from "../types.ts";
import type { Field } from "./field.ts";
import {
  asPrefix,
  byteLength,
  dnsLabelProblems,
  labelValueProblems,
  qualifiedNameProblems,
  type TextRule,
} from "./names.ts";

export const BAD_OPERATOR = "not a valid selector operator";
const MAX_ANNOTATION_BYTES = 262_144;
const STANDARD_FINALIZERS = ["kubernetes", "orphan", "foregroundDeletion"];

export function checkMetadata(metadata: ObjectMeta, nameRule: TextRule, field: Field): void {
  const { name, generateName, namespace, finalizers } = metadata;
  if (generateName) field.at("generateName").obeys(generateName, asPrefix(nameRule));
  if (name) field.at("name").obeys(name, nameRule);
  else field.at("name").required("name or generateName is required");
  if (namespace) field.at("namespace").obeys(namespace, dnsLabelProblems);
  checkLabels(metadata.labels, field.at("labels"));
  checkAnnotations(metadata.annotations, field.at("annotations"));
  checkOwners(metadata, field.at("ownerReferences"));
  for (const finalizer of finalizers ?? []) field.at("finalizers").obeys(finalizer, qualifiedNameProblems);
  if (finalizers?.includes("orphan") && finalizers.includes("foregroundDeletion")) {
    field.at("finalizers").invalid(finalizers, "finalizer orphan and foregroundDeletion cannot be both set");
  }
}

/** Most kinds of the core and apps groups also want a domain in each finalizer's name. */
export function finalizerDomainProblems(name: string): string[] {
  if (name.includes("/") || STANDARD_FINALIZERS.includes(name)) return [];
  return ["name is neither a standard finalizer name nor is it fully qualified"];
}

export function checkMetadataUpdate(metadata: ObjectMeta, old: ObjectMeta, field: Field): void {
  const added = metadata.finalizers?.filter((name) => !old.finalizers?.includes(name)) ?? [];
  if (old.deletionTimestamp && added.length > 0) {
    const names = added.sort().map((name) => stableJson(name)).join(", ");
    field.at("finalizers").forbidden(
      `no new finalizers can be added if the object is being deleted, found new finalizers []string{${names}}`,
    );
  }
}

function checkOwners({ ownerReferences = [] }: ObjectMeta, field: Field): void {
  let controller: string | undefined;
  for (const owner of ownerReferences) {
    if (!/^([^/]*\/)?[^/]+$/.test(owner.apiVersion ?? "")) {
      field.at("apiVersion").invalid(owner.apiVersion ?? "", "version must not be empty");
    }
    for (const part of ["kind", "name", "uid"] as const) {
      if (!owner[part]) field.at(part).invalid("", "must not be empty");
    }
    if (!owner.controller) continue;
    const id = `${owner.kind}/${owner.name}`;
    if (controller === undefined) controller = id;
    else {
      field.invalid(
        ownerReferences,
        `Only one reference can have Controller set to true. Found "true" in references for ${controller} and ${id}`,
      );
    }
  }
}

/** A workload repeats its labels in each selector, and so do its ReplicaSets and pods. */
const valueProblems: TextRule = remembering(labelValueProblems);

export function checkLabels(labels: Labels | undefined, field: Field): void {
  for (const key in labels) {
    field.obeys(key, qualifiedNameProblems);
    field.obeys(labels[key], valueProblems);
  }
}

const annotationKeyProblems: TextRule = remembering((text) => qualifiedNameProblems(text.toLowerCase()));

export function checkAnnotations(annotations: Labels | undefined, field: Field): void {
  let length = 0;
  for (const key in annotations) {
    field.obeys(key, annotationKeyProblems);
    length += key.length + annotations[key].length;
  }
  // A unit of text takes three bytes at most, so short texts need not be read.
  if (3 * length <= MAX_ANNOTATION_BYTES) return;
  if (
    sum(Object.entries(annotations!), ([key, text]) => key.length + byteLength(text)) > MAX_ANNOTATION_BYTES
  ) {
    field.fault("TooLong", `may not be more than ${MAX_ANNOTATION_BYTES} bytes`);
  }
}

export function checkLabelSelector(selector: LabelSelector | undefined, field: Field): void {
  checkLabels(selector?.matchLabels, field.at("matchLabels"));
  field.at("matchExpressions").each(selector?.matchExpressions, ({ key, operator = "", values }, item) => {
    checkSetOperator(operator, values, item);
    item.at("key").obeys(key, qualifiedNameProblems);
    item.at("values").eachObeys(values, labelValueProblems);
  });
}

/** In and NotIn must have values, and Exists and DoesNotExist none. Any other operator is refused. */
export function checkSetOperator(operator: string, values: string[] | undefined, field: Field): void {
  if (operator === "In" || operator === "NotIn") {
    if (!values?.length) field.at("values").required("must be specified when `operator` is 'In' or 'NotIn'");
  } else if (operator !== "Exists" && operator !== "DoesNotExist") {
    field.at("operator").invalid(operator, BAD_OPERATOR);
  } else if (values?.length) {
    field.at("values").forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
  }
}
