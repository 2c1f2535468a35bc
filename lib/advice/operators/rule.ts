/** An OperatorRule says which built-in objects a custom kind stands for. This reads and checks such rules. */
import { throwAll } from "../../base/error_lines.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { asFields, type Fields, goText, isRecord, own } from "../../base/records.ts";
import type { Document, Manifests } from "../../manifest/documents.ts";
import { isOwnFile, ownFields, unknownKey } from "../../manifest/own_files.ts";
import { filler, ruleFault } from "./template.ts";
import { child, type Traced } from "./traced.ts";

export const RULE_KIND = "OperatorRule";
/** The `for` of the rule that serves every kind with none of its own. */
export const ANY_KIND = "*";

export interface OperatorRule {
  /** `Kind.group` */
  for: string;
  enabled?: boolean;
  checkedAgainst?: string;
  /** The operator adds volumes of its own, which containers may mount. */
  addsVolumes?: boolean;
  /** Other objects of the namespace, by the name that expressions use. */
  with?: Record<string, Fields>;
  makes?: unknown[];
  assumes?: unknown[];
  leavesOut?: unknown[];
  document: Document;
}

type Shapes = Record<string, [wanted: string, fits: (value: unknown) => boolean]>;
const TEXT: Shapes[string] = ["a string", (value) => typeof value === "string"];
const SWITCH: Shapes[string] = ["true or false", (value) => typeof value === "boolean"];
const LIST: Shapes[string] = ["a list", Array.isArray];
const MAPPING: Shapes[string] = ["a mapping", isRecord];
const KIND = /^[A-Z]\w*\.[a-z0-9-]+(\.[a-z0-9-]+)+$/;

const KEYS: Shapes = {
  for: [
    "a kind and its group, as in Cache.example.com",
    (value) => value === ANY_KIND || typeof value === "string" && KIND.test(value),
  ],
  enabled: SWITCH,
  checkedAgainst: TEXT,
  addsVolumes: SWITCH,
  with: MAPPING,
  makes: LIST,
  assumes: LIST,
  leavesOut: LIST,
};
const RELATED_KEYS: Shapes = {
  kind: TEXT,
  name: TEXT,
  labels: MAPPING,
  scaledToZero: ["an expression, true or false", (value) => typeof value !== "object"],
};

export function isRule(value: unknown): boolean {
  return isOwnFile(value, RULE_KIND);
}

/** Throws the faults of all of them at once. */
export function readRules({ documents, errors }: Manifests): OperatorRule[] {
  const rules = documents.map((document) => orFault(() => readRule(document)));
  throwAll([...errors, ...rules.filter((rule) => rule instanceof InputError)]);
  return rules as OperatorRule[];
}

export function scopeOf(resource: Traced): Map<string, Traced> {
  const fields = ["kind", "metadata", "spec"].map((key) => [key, child(resource, key)] as const);
  return new Map([...fields, ["self", resource]]);
}

function readRule(document: Document): OperatorRule {
  if (!isRule(document.value)) {
    const { apiVersion, kind } = asFields(document.value);
    throw ruleFault(
      document,
      "kind",
      `expected an ${RULE_KIND} of podlab/v1, not ${goText(kind)} of ${goText(apiVersion)}`,
    );
  }
  const fields = ownFields(document, Object.keys(KEYS));
  checkKeys(document, fields, KEYS, "", fields.enabled === false ? ["for"] : ["for", "makes"]);
  const rule = { ...fields, document } as unknown as OperatorRule;
  const fill = filler(document, true);
  const scope = scopeOf({});
  for (const [name, related] of Object.entries(rule.with ?? {})) {
    const path = `with.${name}`;
    if (!isRecord(related)) throw ruleFault(document, path, "must be a mapping");
    checkKeys(document, related, RELATED_KEYS, `${path}.`, ["kind", "labels" in related ? "labels" : "name"]);
    fill(related, scope, path);
    scope.set(name, {});
  }
  for (const key of ["makes", "assumes", "leavesOut"] as const) fill(rule[key], scope, key);
  return rule;
}

function checkKeys(
  document: Document,
  fields: Fields,
  shapes: Shapes,
  prefix: string,
  needed: string[],
): void {
  for (const [key, value] of Object.entries(fields)) {
    const shape = own(shapes, key);
    if (!shape) throw ruleFault(document, prefix + key, unknownKey(key, Object.keys(shapes)));
    if (!shape[1](value)) throw ruleFault(document, prefix + key, `must be ${shape[0]}`);
  }
  const missing = needed.find((key) => !(key in fields));
  if (missing) throw ruleFault(document, prefix + missing, "it is required");
}
