/** Evaluates a schema's `x-kubernetes-validations`. */
import { equal, isRecord, own } from "../../base/records.ts";
import { type CelVariables, evaluateCel } from "../cel/evaluate.ts";
import { type CelMap, type CelValue, fromJson, lack, lazyMap, optional } from "../cel/values.ts";
import { Field } from "../validation/field.ts";
import {
  type Part,
  partsOf,
  type Schema,
  schemaOfKey,
  type Undecided,
  type ValidationRule,
} from "./schema.ts";

const BLOCKING = ["NotSupported", "Required", "TooLong", "TooMany", "TypeInvalid"];
const NOT_CHECKED =
  "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation";
const KEYWORD =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = { __: "underscores", ".": "dot", "-": "dash", "/": "slash" };
/** The API server turns strings of these formats into types that Podlab's CEL lacks. */
const TYPED_FORMATS = ["byte", "date", "date-time", "duration"];

/** The faults that `root.field` already holds may keep the rules from running. */
export function checkRules(root: Part, undecided: Undecided): void {
  const { errors } = root.field;
  if (!hasRules(root.schema)) return;
  if (errors.some((error) => BLOCKING.includes(error.reason ?? ""))) {
    return new Field(errors, undefined, "<nil>").invalid(null, NOT_CHECKED);
  }
  const visit = (part: Part): void => {
    if (part.value === null) return;
    for (const rule of part.schema["x-kubernetes-validations"] ?? []) checkRule(rule, part, undecided);
    partsOf(part, true).forEach(visit);
  };
  visit(root);
}

function hasRules(schema: Schema | boolean | undefined): boolean {
  if (!isRecord(schema)) return false;
  const { properties = {}, additionalProperties, items, "x-kubernetes-validations": rules } =
    schema as Schema;
  return Boolean(rules?.length) || [...Object.values(properties), additionalProperties, items].some(hasRules);
}

function checkRule(rule: ValidationRule, { schema, value, old, field }: Part, undecided: Undecided): void {
  const isTransition = /\boldSelf\b/.test(rule.rule);
  const hasOld = old !== undefined && old !== null;
  if (isTransition ? !hasOld && !rule.optionalOldSelf : equal(value, old)) return;
  const before = (): CelValue | undefined => hasOld ? asCel(old, schema) : undefined;
  const variables = {
    self: () => asCel(value, schema),
    oldSelf: () => rule.optionalOldSelf ? optional(before()) : before()!,
  };
  const result = evaluateCel(rule.rule, variables);
  const place = (at: Field): Field => at.path ? at : new Field(at.errors, undefined, "<nil>");
  const [type, named] = [schema.type ?? "", (rule.message || rule.rule).trim()];
  if (result.kind === "unsupported") return undecided(field, "rule", result.reason);
  if (result.kind === "error") {
    return place(field).invalid(type, `${result.message} evaluating rule: ${named}`);
  }
  if (result.value !== false) return;

  const message = computedMessage(rule, variables) || (rule.message ? named : `failed rule: ${named}`);
  const at = place(rule.fieldPath ? field.at(rule.fieldPath.replace(/^\./, "").replaceAll("'", "")) : field);
  if (rule.reason === "FieldValueForbidden") at.forbidden(message);
  else if (rule.reason === "FieldValueRequired") at.required(message);
  else if (rule.reason === "FieldValueDuplicate") at.duplicate(type);
  else at.invalid(type, message);
}

function computedMessage({ messageExpression }: ValidationRule, variables: CelVariables): string {
  const result = messageExpression ? evaluateCel(messageExpression, variables) : undefined;
  return result?.kind === "value" && typeof result.value === "string" ? result.value.trim() : "";
}

/** Numbers take the type that the schema gives them, and fields the names by which CEL can select them. */
function asCel(value: unknown, schema: Schema | undefined): CelValue {
  if (!schema) return fromJson(value);
  if (typeof value === "number" && schema.type === "number") return value;
  if (typeof value === "string" && TYPED_FORMATS.includes(schema.format ?? "")) {
    return lack(`it reads a ${schema.format}`);
  }
  if (Array.isArray(value)) return value.map((item) => asCel(item, schema.items));
  if (!isRecord(value)) return fromJson(value);
  const map: CelMap = new Map();
  const unreadable = new Map<CelValue, string | undefined>();
  for (const [key, each] of Object.entries(value)) {
    const [isField, inner] = [own(schema.properties, key) !== undefined, schemaOfKey(schema, key)];
    if (each === undefined || (isField && each === null)) continue;
    const name = isField ? key.replace(/__|[./-]/g, (text) => `__${ESCAPES[text]}__`) : key;
    if (TYPED_FORMATS.includes(inner?.format ?? "")) unreadable.set(name, inner?.format);
    map.set(name, asCel(each, unreadable.has(name) ? undefined : inner));
    if (isField && KEYWORD.test(key)) map.set(`__${key}__`, map.get(name)!);
  }
  // A field that Podlab cannot convert stops only the rules that read it.
  return lazyMap(
    (key) => unreadable.has(key) ? lack(`it reads a ${unreadable.get(key)}`) : map.get(key),
    map,
  );
}
