/** What a schema's OpenAPI keywords find wrong with a value, in the API server's words. */
import { equal, type Fields, isRecord, own, stableJson } from "../../base/records.ts";
import type { FieldError } from "../errors.ts";
import { evaluateCel } from "../cel/evaluate.ts";
import { Field, show } from "../validation/field.ts";
import { keysOfItem, type Part, partsOf, type Schema, type Undecided } from "./schema.ts";

/** Each accepts all that the API server does. Any other format passes. */
const FORMATS: Record<string, RegExp> = {
  "date-time": /^\d{4}-\d\d-\d\dt\d\d:\d\d:\d\d(.\d+)?(z|[+-]\d\d:\d\d)/i,
  date: /^\d{4}-\d\d-\d\d$/,
  byte: /^[\w+/-]*={0,2}$/,
  uuid: /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i,
  ipv4: /(^|:)\d+(\.\d+){3}$/,
  ipv6: /^[\da-f.]*:[\da-f:.]*$/i,
  cidr: /^[\da-f:.]+\/\d+$/i,
};

/** A part that an update leaves as it was passes, even if the schema has since become stricter. */
export function checkValue(part: Part, undecided: Undecided): void {
  const { schema, value, old, field } = part;
  if ((old !== undefined && equal(value, old)) || (value === null && schema.nullable)) return;
  checkType(part);
  if (value !== null) checkAlternatives(part, undecided);
  if (typeof value === "string") checkText(value, part, undecided);
  if (typeof value === "number") checkNumber(value, part);
  if (Array.isArray(value)) checkCount(value.length, schema.minItems, schema.maxItems, "items", field);
  if (schema.enum?.length && !schema.enum.some((each) => equal(each, value))) {
    const names = schema.enum.map((each) => show(typeof each === "string" ? each : JSON.stringify(each)));
    field.unsupported(value, names.join(", "));
  }
  for (const inner of partsOf(part)) checkValue(inner, undecided);
  if (isRecord(value)) checkKeys(value, part);
  if (Array.isArray(value)) checkUnique(value, part);
}

function jsonType(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

function wrongType(field: Field, wanted: string, found: string): void {
  field.fault("TypeInvalid", `${field.path} in body must be of type ${wanted}: ${show(found)}`, {
    value: found,
  });
}

function checkType({ schema, value, field }: Part): void {
  const wanted = schema["x-kubernetes-int-or-string"] ? "integer,string" : schema.type;
  const found = jsonType(value);
  if (!wanted || wanted.split(",").includes(found) || (wanted === "number" && found === "integer")) return;
  if (typeof value === "number" && own(FORMATS, schema.format ?? "")) {
    wrongType(field, schema.format!, found === "integer" ? "int64" : "float64");
  } else wrongType(field, wanted, found);
}

/** When no alternative fits, the faults of the closest are given too. */
function checkAlternatives(part: Part, undecided: Undecided): void {
  const { schema: { anyOf, oneOf, allOf, not }, field } = part;
  const faultsBy = (schema: Schema): FieldError[] => {
    const apart = new Field([], undefined, field.path);
    checkValue({ schema, value: part.value, field: apart }, undecided);
    return apart.errors;
  };
  const refuse = (words: string, tried: FieldError[][] = []): void => {
    new Field(field.errors, undefined, "<nil>").invalid("", `${show(field.path)} ${words}`);
    field.errors.push(...tried.toSorted((a, b) => a.length - b.length)[0] ?? []);
  };
  const passes = (tried: FieldError[][]): number => tried.filter((faults) => faults.length === 0).length;

  const [any, one, all] = [anyOf, oneOf, allOf].map((schemas) => schemas?.map(faultsBy) ?? []);
  if (any.length > 0 && passes(any) === 0) refuse("must validate at least one schema (anyOf)", any);
  if (one.length > 0 && passes(one) !== 1) {
    const found = passes(one) === 0 ? "none valid" : `${passes(one)} valid alternatives`;
    refuse(`must validate one and only one schema (oneOf). Found ${found}`, one);
  }
  if (passes(all) < all.length) {
    field.errors.push(...all.flat());
    refuse(`must validate all the schemas (allOf)${passes(all) === 0 ? ". None validated" : ""}`);
  }
  if (not && faultsBy(not).length === 0) refuse("must not validate the schema (not)");
}

function checkText(text: string, { schema, field }: Part, undecided: Undecided): void {
  const { minLength = 0, maxLength = Infinity, pattern, format = "" } = schema;
  const { length } = [...text];
  if (length > maxLength) {
    field.fault("TooLong", `may not be more than ${maxLength} ${maxLength === 1 ? "byte" : "bytes"}`);
  } else if (length < minLength) {
    field.invalid(text, `${field.path} in body should be at least ${minLength} chars long`);
  } else if (pattern) {
    const result = evaluateCel("text.matches(pattern)", { text, pattern });
    if (result.kind === "unsupported") undecided(field, "pattern", result.reason);
    else if (result.kind === "value" && !result.value) {
      field.invalid(text, `${field.path} in body should match '${pattern}'`);
    }
  }
  if (own(FORMATS, format)?.test(text) === false) wrongType(field, format, text);
}

function checkNumber(value: number, { schema, field }: Part): void {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const shouldBe = (words: string): void => field.invalid(value, `${field.path} in body should be ${words}`);
  const times = multipleOf ? value / multipleOf : 0;
  if (Math.abs(times - Math.round(times)) > 1e-9 * Math.abs(times)) shouldBe(`a multiple of ${multipleOf}`);
  if (exclusiveMinimum ? value <= minimum : value < minimum) {
    shouldBe(`greater than ${exclusiveMinimum ? "" : "or equal to "}${minimum}`);
  }
  if (exclusiveMaximum ? value >= maximum : value > maximum) {
    shouldBe(`less than ${exclusiveMaximum ? "" : "or equal to "}${maximum}`);
  }
}

function checkCount(count: number, least = 0, most = Infinity, noun: string, field: Field): void {
  if (count < least) field.invalid(count, `${field.path} in body should have at least ${least} ${noun}`);
  if (count > most) {
    field.fault("TooMany", `must have at most ${most} ${most === 1 ? "item" : "items"}`, { value: count });
  }
}

function checkKeys(value: Fields, { schema, field }: Part): void {
  checkCount(Object.keys(value).length, schema.minProperties, schema.maxProperties, "properties", field);
  const implied = schema["x-kubernetes-embedded-resource"] ? ["apiVersion", "kind"] : [];
  for (const key of new Set([...schema.required ?? [], ...implied])) {
    if (own(value, key) === undefined) field.at(key).required();
  }
}

function checkUnique(list: unknown[], { schema, field }: Part): void {
  const type = schema["x-kubernetes-list-type"];
  if (type !== "set" && type !== "map") return;
  const seen = new Set<string>();
  field.each(list, (item, place) => {
    const id = type === "set" ? item : keysOfItem(schema, item);
    place.unique(stableJson(id), seen, id);
  });
}
