/** Why an applied object does not fit its shape, in the API server's words. */
import { type Fields, goText, isRecord, own } from "../../base/records.ts";
import { stepText } from "./field_set.ts";
import { type ListShape, type MapShape, type Shape, stepTo } from "./shapes.ts";

export function faultsOf(value: unknown, { scalar, list, map }: Shape, path = ""): string[] {
  if (value === null || value === undefined) return [];
  if (list && Array.isArray(value)) return listFaults(value, list, path);
  if (map && isRecord(value)) return mapFaults(value, map, path);
  const fault = scalar
    ? scalarFault(value, scalar)
    : `expected ${list ? "list" : "map"}, got &{${goText(value)}}`;
  return fault ? [`${path}: ${fault}`] : [];
}

function scalarFault(value: unknown, expected: Shape["scalar"]): string | false {
  switch (expected) {
    case "numeric":
      return typeof value !== "number" && `expected numeric (int or float), got ${goType(value)}`;
    case "string":
      return typeof value !== "string" &&
        `expected string, got &value.valueUnstructured{Value:${goSyntax(value)}}`;
    case "boolean":
      return typeof value !== "boolean" && `expected boolean, got &{${goText(value)}}`;
    default:
      return typeof value === "object" && `expected any scalar, got &{${goText(value)}}`;
  }
}

function goType(value: unknown): string {
  if (typeof value === "object") return Array.isArray(value) ? "[]interface {}" : "map[string]interface {}";
  return typeof value === "boolean" ? "bool" : "string";
}

function goSyntax(value: unknown): string {
  if (value === null) return "interface {}(nil)";
  if (typeof value !== "object") return JSON.stringify(value);
  const entries = Array.isArray(value)
    ? value.map(goSyntax)
    : Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${goSyntax(item)}`).sort();
  return `${goType(value)}{${entries.join(", ")}}`;
}

/** The search of a map ends at its first unknown field. */
function mapFaults(value: Fields, { named, rest }: MapShape, path: string): string[] {
  const faults: string[] = [];
  for (const [name, item] of Object.entries(value)) {
    const shape = named?.(name) ?? rest;
    if (shape) faults.push(...faultsOf(item, shape, `${path}.${name}`));
    else if (item !== undefined) return [...faults, `${path}.${name}: field not declared in schema`];
  }
  return faults;
}

function listFaults(items: unknown[], { item: shape, keys }: ListShape, path: string): string[] {
  if (!keys) return items.flatMap((item, index) => faultsOf(item, shape, `${path}[${index}]`));
  const [faults, seen] = [[] as string[], new Set<string>()];
  for (const [index, item] of items.entries()) {
    const keyless = whyKeyless(item, keys);
    if (keyless) return [...faults, `${path}: element ${index}: associative list ${keyless}`];
    const step = stepText(stepTo(item, keys));
    if (seen.has(step)) faults.push(`${path}: duplicate entries for key ${step}`);
    seen.add(step);
    faults.push(...faultsOf(item, shape, path + step));
  }
  return faults;
}

function whyKeyless(item: unknown, keys: "set" | Fields): string | false {
  if (keys === "set") {
    if (item === null) return "without keys has an element that's an explicit null";
    if (Array.isArray(item)) return "without keys has an element that's a list type";
    return isRecord(item) && "without keys has an element that's a map type";
  }
  if (item === null) return "with keys may not have a null element";
  if (!isRecord(item)) return "with keys may not have non-map elements";
  const names = Object.keys(keys);
  return names.every((name) => own(item, name) === undefined && keys[name] === null) &&
    `with keys has an element that omits all key fields [${names.map((name) => `"${name}"`).join(" ")}] ` +
      "(and doesn't have default values for any key fields)";
}
