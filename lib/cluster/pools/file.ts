/** The pool file: read from a document, and written from pools. */
import { ARCH_LABEL, betaLabelsFor, OS_LABEL } from "../../api/platform.ts";
import { formatQuantity, parseQuantity, type Quantity, subtractQuantities } from "../../api/quantity.ts";
import type { KubeObject, ResourceList } from "../../api/types.ts";
import { throwAll } from "../../base/error_lines.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { asFields, equal, type Fields, without } from "../../base/records.ts";
import { type Document, readDocuments } from "../../manifest/documents.ts";
import { isOwnFile, OWN_API_VERSION, ownFields } from "../../manifest/own_files.ts";
import type { NodeSource } from "./plan.ts";
import { type Pool, POOL_LABEL, USUAL_CAPACITY, USUAL_LABELS } from "./pool.ts";
import { GPU, lessHugePages, poolFrom } from "./spec.ts";

const KIND = "NodePools";

export function isPoolFile({ value }: Pick<Document, "value">): boolean {
  return isOwnFile(value, KIND);
}

export function readPools(document: Document): Pool[] {
  const { file, lineOf } = document;
  const fault = (path: string, why: string): InputError =>
    new InputError(`${path}: ${why}`, { file, line: lineOf(path) });
  const { pools } = ownFields(document, ["pools"]);
  if (!Array.isArray(pools) || pools.length === 0) throw fault("pools", "expected a list of pools");
  const names = pools.map((spec) => asFields(spec).name);
  const read = pools.map((spec, index) =>
    orFault(() => {
      const pool = poolFrom(spec, (path, why) => fault(`pools[${index}]${path && "."}${path}`, why));
      if (names.indexOf(pool.name) === index) return pool;
      throw fault(`pools[${index}].name`, `another pool is named "${pool.name}" too`);
    })
  );
  throwAll(read.filter((each) => each instanceof InputError));
  return read as Pool[];
}

/** A text's pools, and its other objects. */
export function sourcesIn(text: string, file: string): NodeSource[] {
  const { documents, errors } = readDocuments(text, { file });
  throwAll(errors);
  const objects = documents.filter((each) => !isPoolFile(each)).map(({ value }) => value as KubeObject);
  return [objects, ...documents.filter(isPoolFile).flatMap(readPools)];
}

/** Read again, it gives pools with the same room, labels, taints and zones. */
export function poolFile(pools: Pool[]): { apiVersion: string; kind: string; pools: Fields[] } {
  return { apiVersion: OWN_API_VERSION, kind: KIND, pools: pools.map(specOf) };
}

function specOf(pool: Pool): Fields {
  const { name, count, min, max, price, labels, zones, drivers } = pool;
  const { cpu = "0", memory = "0", "ephemeral-storage": ephemeralStorage = "0" } = pool.capacity;
  const { pods = "0", [GPU]: gpus = "0" } = pool.allocatable;
  const others = Object.entries(without(pool.allocatable, "cpu", "memory", "ephemeral-storage", "pods", GPU));
  const isZoneLabel = (key: string): boolean => zones.every(({ name, labels }) => labels[key] === name);
  const spec: Fields = {
    name,
    count,
    min,
    max,
    price,
    cpu: /^\d+$/.test(cpu) ? Number(cpu) : cpu,
    memory,
    ephemeralStorage: unless(USUAL_CAPACITY["ephemeral-storage"], ephemeralStorage),
    reserved: reservedIn(pool),
    maxPods: unless(Number(USUAL_CAPACITY.pods), Number(pods)),
    gpus: unless(0, Number(gpus)),
    resources: Object.fromEntries(others.filter(([, amount]) => amount !== "0")),
    architecture: unless(USUAL_LABELS[ARCH_LABEL], labels[ARCH_LABEL]),
    labels: without(
      labels,
      POOL_LABEL,
      ARCH_LABEL,
      ...Object.keys(betaLabelsFor(labels)),
      ...labels[OS_LABEL] === "linux" ? [OS_LABEL] : [],
    ),
    taints: pool.taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ""}:${effect}`),
    zones: zones.map(({ name }) => name),
    zoneLabels: Object.keys(zones[0]?.labels ?? {}).filter(isZoneLabel),
    volumeLimits: Object.fromEntries(
      drivers.map(({ name, allocatable }) => [name, allocatable?.count ?? null]),
    ),
  };
  const isSaid = (value: unknown): boolean => value !== undefined && !equal(value, {}) && !equal(value, []);
  return Object.fromEntries(Object.entries(spec).filter(([, value]) => isSaid(value)));
}

function unless<T>(usual: T, value: T): T | undefined {
  return value === usual ? undefined : value;
}

function reservedIn({ capacity, allocatable }: Pool): ResourceList {
  const whole = lessHugePages(capacity);
  const amount = (list: ResourceList, key: string): Quantity => parseQuantity(list[key] ?? "0");
  return Object.fromEntries(["cpu", "memory", "ephemeral-storage"].flatMap((key) => {
    const kept = subtractQuantities(amount(whole, key), amount(allocatable, key));
    return kept.nanos > 0n ? [[key, formatQuantity(kept)]] : [];
  }));
}
