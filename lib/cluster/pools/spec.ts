/** One pool as a person writes it, checked key by key. */
import { ARCH_LABEL } from "../../api/platform.ts";
import { formatQuantity, parseQuantity, type Quantity, subtractQuantities } from "../../api/quantity.ts";
import type { Labels, ResourceList, Taint } from "../../api/types.ts";
import {
  dnsLabelProblems,
  dnsSubdomainProblems,
  labelValueProblems,
  qualifiedNameProblems,
  type TextRule,
} from "../../api/validation/names.ts";
import { HOSTNAME_LABEL, ZONE_LABEL } from "../../api/well_known.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { type Fields, isRecord } from "../../base/records.ts";
import { unknownKey } from "../../manifest/own_files.ts";
import { MAX_ZONES, zoneNames } from "../node_sets.ts";
import {
  type Driver,
  MAX_MADE_NODES,
  MAX_POOL_NAME,
  type Pool,
  POOL_LABEL,
  USUAL_CAPACITY,
  USUAL_LABELS,
  type Zone,
} from "./pool.ts";

export const GPU = "nvidia.com/gpu";

const KEYS = (
  "name count min max price cpu memory ephemeralStorage reserved maxPods gpus resources " +
  "architecture labels taints zones zoneLabels volumeLimits"
).split(" ");
const RESERVABLE = ["cpu", "memory", "ephemeral-storage"];
const EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
const MEBIBYTE_IN_NANOS = 2n ** 20n * 10n ** 9n;

/** The labels that another key decides. */
const DECIDED_BY = new Map([
  [HOSTNAME_LABEL, "name"],
  [POOL_LABEL, "name"],
  [ZONE_LABEL, "zones"],
  [ARCH_LABEL, "architecture"],
]);

type Fault = (path: string, why: string) => InputError;

/** A value in the pool, which knows where it stands. */
interface Field {
  value: unknown;
  at(key: string | number): Field;
  fault(why: string): InputError;
}

function fieldOf(value: unknown, path: string, fault: Fault): Field {
  return {
    value,
    at: (key) =>
      fieldOf(
        (value as Fields)[key],
        typeof key === "number" ? `${path}[${key}]` : `${path}${path && "."}${key}`,
        fault,
      ),
    fault: (why) => fault(path, why),
  };
}

export function poolFrom(value: unknown, fault: Fault): Pool {
  const spec = fieldOf(value, "", fault);
  keysOf(spec, KEYS);
  const missing = ["name", "cpu", "memory"].find((key) => spec.at(key).value === undefined);
  if (missing) throw spec.fault(`a pool needs ${missing === "name" ? "a name" : missing}`);
  const name = text(spec.at("name"), dnsLabelProblems);
  if (name.length > MAX_POOL_NAME) throw spec.at("name").fault(`it has over ${MAX_POOL_NAME} characters`);
  const capacity = capacityOf(spec);
  const zones = zonesOf(spec);
  return {
    name,
    origin: "file",
    ...countsOf(spec),
    price: optional(spec.at("price"), price),
    capacity,
    allocatable: allocatableOf(spec, capacity),
    labels: { ...labelsOf(spec), [POOL_LABEL]: name },
    taints: itemsOf(spec.at("taints")).map(taintOf).map((taint, index, all) => {
      if (all.findIndex(({ key, effect }) => key === taint.key && effect === taint.effect) === index) {
        return taint;
      }
      throw spec.at("taints").at(index).fault("another taint has the same key and effect");
    }),
    zones,
    drivers: driversOf(spec.at("volumeLimits")),
    members: [],
  };
}

function countsOf(spec: Field): Pick<Pool, "count" | "min" | "max"> {
  const [count, min, max] = ["count", "min", "max"].map((key) =>
    optional(spec.at(key), (field) => whole(field, MAX_MADE_NODES))
  );
  if ((count ?? min ?? max) === undefined) throw spec.fault("a pool needs a count, or a min and a max");
  if ((min ?? 0) > (max ?? Infinity)) throw spec.at("min").fault(`${min} is above the max of ${max}`);
  if ((count ?? Infinity) < (min ?? 0)) throw spec.at("count").fault(`${count} is below the min of ${min}`);
  if ((count ?? 0) > (max ?? Infinity)) throw spec.at("count").fault(`${count} is above the max of ${max}`);
  return { count: count ?? min ?? 0, min, max };
}

function capacityOf(spec: Field): ResourceList {
  const bytes = (field: Field): string => {
    const { nanos } = quantity(field);
    if (nanos === 0n || nanos >= MEBIBYTE_IN_NANOS) return amount(field);
    throw field.fault(`${field.value} is less than 1Mi; give a unit, as in 16Gi`);
  };
  const capacity: ResourceList = {
    cpu: amount(spec.at("cpu")),
    memory: bytes(spec.at("memory")),
    "ephemeral-storage": optional(spec.at("ephemeralStorage"), bytes) ?? USUAL_CAPACITY["ephemeral-storage"],
    pods: String(optional(spec.at("maxPods"), whole) ?? USUAL_CAPACITY.pods),
  };
  const gpus = optional(spec.at("gpus"), whole);
  if (gpus) capacity[GPU] = String(gpus);
  for (const key of keysOf(spec.at("resources"))) {
    const field = spec.at("resources").at(key);
    if (Object.hasOwn(capacity, key)) throw field.fault("another key of the pool gives this resource");
    text({ ...field, value: key }, qualifiedNameProblems);
    if (!/\/|^(hugepages|attachable-volumes)-/.test(key)) {
      throw field.fault("expected huge pages, or a name with a domain, as in amd.com/gpu");
    }
    if (quantity(field).nanos % 10n ** 9n !== 0n) throw field.fault("expected a whole amount");
    capacity[key] = amount(field);
  }
  return capacity;
}

function allocatableOf(spec: Field, capacity: ResourceList): ResourceList {
  const allocatable = lessHugePages(capacity);
  if (parseQuantity(allocatable.memory).nanos < 0n) {
    throw spec.at("resources").fault("the huge pages take more than all the memory");
  }
  for (const key of keysOf(spec.at("reserved"), RESERVABLE)) {
    const field = spec.at("reserved").at(key);
    const left = subtractQuantities(parseQuantity(allocatable[key]), quantity(field));
    if (left.nanos < 0n) throw field.fault(`${field.value} is more than the node's ${allocatable[key]}`);
    allocatable[key] = formatQuantity(left);
  }
  return allocatable;
}

/** The kubelet takes huge pages out of the memory that pods can request. */
export function lessHugePages(capacity: ResourceList): ResourceList {
  const memory = Object.entries(capacity).filter(([key]) => key.startsWith("hugepages-")).reduce(
    (left, [, pages]) => subtractQuantities(left, parseQuantity(pages)),
    parseQuantity(capacity.memory ?? "0"),
  );
  return { ...capacity, memory: formatQuantity(memory) };
}

function labelsOf(spec: Field): Labels {
  const own = keysOf(spec.at("labels")).map((key) => {
    const field = spec.at("labels").at(key);
    return [labelKey({ ...field, value: key }), text(field, labelValueProblems)];
  });
  const architecture = optional(spec.at("architecture"), (field) => text(field, dnsLabelProblems));
  if (architecture === "aarch64") throw spec.at("architecture").fault("Kubernetes calls it arm64");
  return { ...USUAL_LABELS, ...architecture && { [ARCH_LABEL]: architecture }, ...Object.fromEntries(own) };
}

function labelKey(field: Field): string {
  const key = text(field, qualifiedNameProblems);
  if (DECIDED_BY.has(key)) throw field.fault(`the pool's "${DECIDED_BY.get(key)}" decides this label`);
  return key;
}

/** As `kubectl taint` takes it, or as in a Node. */
function taintOf(field: Field): Taint {
  if (typeof field.value === "string") {
    const [, key, value, effect] = /^([^=:]*)(?:=([^:]*))?:(.*)$/.exec(field.value) ?? [];
    if (key === undefined) throw field.fault("expected KEY=VALUE:EFFECT, as in gpu=true:NoSchedule");
    return taintOf(fieldOf({ key, value, effect }, "", (_path, why) => field.fault(why)));
  }
  keysOf(field, ["key", "value", "effect"]);
  const key = text(field.at("key"), qualifiedNameProblems);
  const value = optional(field.at("value"), (each) => text(each, labelValueProblems));
  const effect = text(
    field.at("effect"),
    (each) => EFFECTS.includes(each) ? [] : [`expected one of ${EFFECTS.join(", ")}`],
  );
  return { key, ...value && { value }, effect } as Taint;
}

function zonesOf(spec: Field): Zone[] {
  const field = spec.at("zones");
  const names = typeof field.value === "number"
    ? zoneNames(whole(field, MAX_ZONES))
    : itemsOf(field).map((each) => text(each, (name) => name ? labelValueProblems(name) : ["it is empty"]));
  const twice = names.findIndex((name, index) => names.indexOf(name) !== index);
  if (twice >= 0) throw field.at(twice).fault(`${names[twice]} is listed twice`);
  const keys = itemsOf(spec.at("zoneLabels")).map(labelKey);
  if (keys.length > 0 && names.length === 0) throw spec.at("zoneLabels").fault("the pool has no zones");
  return names.map((name) => ({ name, labels: Object.fromEntries(keys.map((key) => [key, name])) }));
}

/** A driver with `null` is installed, and has no limit. */
function driversOf(limits: Field): Driver[] {
  return keysOf(limits).map((name) => {
    const field = limits.at(name);
    text({ ...field, value: name }, dnsSubdomainProblems);
    return field.value === null ? { name } : { name, allocatable: { count: whole(field) } };
  });
}

function optional<T>(field: Field, read: (field: Field) => T): T | undefined {
  return field.value === undefined ? undefined : read(field);
}

function keysOf({ value = {}, at, fault }: Field, known?: string[]): string[] {
  if (!isRecord(value)) throw fault("expected a mapping");
  const stray = known && Object.keys(value).find((key) => !known.includes(key));
  if (known && stray !== undefined) throw at(stray).fault(unknownKey(stray, known));
  return Object.keys(value);
}

function itemsOf({ value = [], at, fault }: Field): Field[] {
  if (!Array.isArray(value)) throw fault("expected a list");
  return value.map((_, index) => at(index));
}

function text({ value, fault }: Field, rule: TextRule): string {
  const isScalar = typeof value === "boolean" || typeof value === "number";
  if (typeof value !== "string") throw fault(`expected text${isScalar ? "; put it in quotes" : ""}`);
  const [problem] = rule(value);
  if (problem) throw fault(`${JSON.stringify(value)} is not valid: ${problem}`);
  return value;
}

function whole({ value, fault }: Field, most = 2 ** 31 - 1): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0) {
    const isQuoted = typeof value === "string" && /^\d+$/.test(value);
    throw fault(`expected a whole number, 0 or more${isQuoted ? "; remove the quotes" : ""}`);
  }
  if (value > most) throw fault(`${value} is more than ${most}`);
  return value;
}

function price({ value, fault }: Field): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value;
  throw fault("expected a number, 0 or more, with no currency");
}

function quantity({ value, fault }: Field): Quantity {
  const read = (typeof value === "string" || typeof value === "number") &&
    orFault(() => parseQuantity(value));
  if (read && !(read instanceof InputError) && read.nanos >= 0n) return read;
  throw fault(`expected a quantity such as 4, 500m or 16Gi${read ? `, not ${JSON.stringify(value)}` : ""}`);
}

function amount(field: Field): string {
  return formatQuantity(quantity(field));
}
