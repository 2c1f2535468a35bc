/** Holds a configuration to its table of fields, and refuses it in kube-scheduler's words. */
import { wrongTypeHint } from "../../api/decode/hints.ts";
import { isRecord } from "../../base/records.ts";
import { closest, compareText } from "../../base/text.ts";
import { fieldsOf } from "./fields.ts";
import {
  type Args,
  CONFIG_KIND,
  CONFIG_VERSION,
  type Configuration,
  type Fault,
  secondsIn,
} from "./format.ts";

interface Findings {
  mismatches: Fault[];
  unknown: Fault[];
}

/** Where a value stands: by its path, and as Go names it, by its struct and with no indexes. */
interface Place {
  path: string;
  struct: string;
}

/** A copy with no nulls in it. It is whole only if there is no fault. */
export function decodeConfiguration(value: unknown): { config: Configuration; fault?: Fault } {
  const { apiVersion, kind } = isRecord(value) ? value : {} as Record<string, unknown>;
  if (apiVersion !== CONFIG_VERSION || kind !== CONFIG_KIND) {
    const hint = kind === "ConfigMap"
      ? `pass the ${CONFIG_KIND} that it holds, as a file of its own`
      : `Kubernetes 1.34 reads a ${CONFIG_KIND} of ${CONFIG_VERSION}`;
    const path = kind === CONFIG_KIND ? "apiVersion" : "kind";
    return { config: {}, fault: { path, message: unregistered(kind, apiVersion), hint } };
  }
  const found: Findings = { mismatches: [], unknown: [] };
  const config = decode(value, `v1.${CONFIG_KIND}`, { path: "", struct: "" }, found) as Configuration;
  return { config, fault: found.mismatches[0] ?? strictFault(found.unknown) ?? decodeAllArgs(config) };
}

function unregistered(kind: unknown, version: unknown): string {
  return `no kind ${JSON.stringify(kind ?? "")} is registered for version ${JSON.stringify(version ?? "")} ` +
    'in scheme "pkg/scheduler/apis/config/scheme/scheme.go:29"';
}

function strictFault(faults: Fault[]): Fault | undefined {
  const message = `strict decoding error: ${faults.map(({ message }) => message).join(", ")}`;
  return faults[0] && { ...faults[0], message };
}

/** Replaces each plugin's arguments with their decoded form. Nothing reads those of a plugin that takes none. */
function decodeAllArgs({ profiles = [] }: Configuration): Fault | undefined {
  const unknown: Fault[] = [];
  for (const [i, { pluginConfig = [] }] of profiles.entries()) {
    for (const [j, item] of pluginConfig.entries()) {
      const at = `profiles[${i}].pluginConfig[${j}]`;
      const within = (fault: Fault, opening = ""): Fault => ({
        ...fault,
        path: `${at}.args${fault.path && "."}${fault.path}`,
        message: `decoding .${at}: ${opening}${fault.message}`,
      });
      const { name = "", args = {} } = item;
      const [kind, opening] = [`${name}Args`, `decoding args for plugin ${name}: `];
      item.args = {};
      if (!fieldsOf(`v1.${kind}`)) continue;
      const wrongKind = kindFault(args, name, opening);
      if (wrongKind) return within(wrongKind);
      const found: Findings = { mismatches: [], unknown: [] };
      item.args = decode(args, `v1.${kind}`, { path: "", struct: "" }, found) as Args;
      if (found.mismatches[0]) return within(found.mismatches[0], opening);
      const strict = strictFault(found.unknown);
      if (strict) unknown.push(within(strict, `strict decoding error: ${opening}`));
    }
  }
  return strictFault(unknown);
}

function kindFault(args: unknown, plugin: string, opening: string): Fault | undefined {
  if (!isRecord(args)) {
    const message = `${opening}couldn't get version/kind; json parse error: json: cannot unmarshal ` +
      `${
        jsonTypeOf(args)
      } into Go value of type struct { APIVersion string "json:\\"apiVersion,omitempty\\""; ` +
      'Kind string "json:\\"kind,omitempty\\"" }';
    return { path: "", message, hint: wrongTypeHint(args, "map") };
  }
  const [kind, version] = [args.kind || `${plugin}Args`, args.apiVersion || CONFIG_VERSION];
  if (version !== CONFIG_VERSION || !fieldsOf(`v1.${kind}`)) {
    return { path: "apiVersion", message: opening + unregistered(kind, version) };
  }
  if (kind === `${plugin}Args`) return undefined;
  const [group] = CONFIG_VERSION.split("/");
  const message = `args for plugin ${plugin} were not of type ${plugin}Args.${group}, got ${kind}.${group}`;
  return { path: "kind", message };
}

function decode(value: unknown, type: string, place: Place, found: Findings): unknown {
  if (type === "raw") return value;
  const fields = fieldsOf(type);
  if (fields) {
    value ??= {};
    return isRecord(value) ? decodeStruct(value, type, place, found) : mismatch(value, type, place, found);
  }
  if (type.startsWith("[]")) {
    if (!Array.isArray(value)) return mismatch(value, type, place, found);
    return value.map((item, i) =>
      decode(item, type.slice(2), { ...place, path: `${place.path}[${i}]` }, found)
    );
  }
  if (type.startsWith("map")) {
    if (!isRecord(value)) return mismatch(value, type, place, found);
    for (const item of Object.values(value)) decode(item, "string", place, found);
    return value;
  }
  value ??= "";
  if (!suits(value, type)) return mismatch(value, type === "duration" ? "string" : type, place, found);
  if (type === "duration" && secondsIn(value as string) === undefined) {
    found.mismatches.push({ path: place.path, message: `time: invalid duration ${JSON.stringify(value)}` });
  }
  return value;
}

/** In the order of the keys, since the scheduler turns YAML into JSON first. */
function decodeStruct(
  value: Record<string, unknown>,
  type: string,
  { path }: Place,
  found: Findings,
): object {
  const fields = fieldsOf(type)!;
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort(compareText)) {
    const place = { path: path ? `${path}.${key}` : key, struct: type.split(".")[1] };
    if (!fields.has(key)) {
      const meant = closest(key, fields.keys());
      const message = `unknown field ${JSON.stringify(place.path)}`;
      found.unknown.push({ path: place.path, message, hint: meant && `did you mean "${meant}"?` });
    } else if (value[key] !== null && value[key] !== undefined) {
      copy[key] = decode(value[key], fields.get(key)!, place, found);
    }
  }
  return copy;
}

function suits(value: unknown, type: string): boolean {
  if (type === "bool") return typeof value === "boolean";
  if (type === "float32") return typeof value === "number";
  if (!type.startsWith("int")) return typeof value === "string";
  const bound = 2 ** (Number(type.slice("int".length)) - 1);
  return typeof value === "number" && Number.isInteger(value) && value >= -bound && value < bound;
}

function mismatch(value: unknown, type: string, { path, struct }: Place, found: Findings): undefined {
  const given = typeof value === "number" && type.startsWith("int") ? `number ${value}` : jsonTypeOf(value);
  const field = `${struct}.${path.replace(/\[\d+\]/g, "")}`;
  const shape = type.startsWith("[]") ? "list" : fieldsOf(type) ? "map" : type;
  found.mismatches.push({
    path,
    message: `json: cannot unmarshal ${given} into Go struct field ${field} of type ${type}`,
    hint: wrongTypeHint(value, shape),
  });
}

function jsonTypeOf(value: unknown): string {
  return Array.isArray(value) ? "array" : typeof value === "boolean" ? "bool" : typeof value;
}
