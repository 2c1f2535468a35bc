/** Valid objects, as manifests and as a dump, and ways to damage them. */
import { structOf, type TypeId, typeOfKind } from "../../lib/api/schema/schema.ts";
import { isRecord } from "../../lib/base/records.ts";
import { fc } from "../../lib/dev_deps.ts";
import { Cluster, type KubeObject, parseManifests } from "../../mod.ts";
import SHOP from "./shop.yaml" with { type: "text" };

export { SHOP };
export const MANIFESTS = parseManifests(SHOP);

/** Fork it before use. */
export const RUNNING_SHOP = new Cluster({ nodes: "none" });
RUNNING_SHOP.apply(SHOP);
RUNNING_SHOP.run("podlab load deployment/web --cpu 300m; sleep 15");

export const KINDS = [...new Set(MANIFESTS.map(({ kind }) => kind)), "ReplicaSet", "ControllerRevision"];
export const DUMP: KubeObject[] = KINDS.flatMap((kind) => RUNNING_SHOP.list(kind));

type Path = (string | number)[];

/** The value at `path` in a list of objects becomes `value`. Undefined deletes it. */
export interface Damage {
  path: Path;
  value: unknown;
}

const OF_ANY_TYPE: unknown[] = [undefined, null, "", 0, -1, 1.5, true, "x", [], {}, [null], [{}], ["x"], {
  x: null,
}, {
  toString: 1,
}];

/** Values that get past decoding, and so reach the code behind it. */
function ofTheSameType(value: unknown): unknown[] {
  if (Array.isArray(value)) return [[], [null], [...value, ...value]];
  if (typeof value === "string") return ["", "x", "0", "-1", "200%", "constructor", "9999-12-31T23:59:59Z"];
  if (typeof value === "number") return [0, -1, 7];
  return [typeof value === "boolean" ? !value : {}];
}

/** For each place in a value, and each field that its type has and it lacks, what could be put there. */
function* places(value: unknown, type: TypeId | undefined, path: Path): Generator<[Path, unknown[]]> {
  yield [path, [undefined, ...ofTheSameType(value)]];
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* places(item, type, [...path, index]);
  } else if (isRecord(value)) {
    const fields = structOf(type)?.fields;
    for (const key of Object.keys(value)) yield* places(value[key], fields?.get(key)?.type, [...path, key]);
    for (const { name, shape, type } of fields?.values() ?? []) {
      if (name in value || !structOf(type)) continue;
      yield [[...path, name], [shape === "list" ? [{}] : {}]];
    }
  }
}

export function damages(objects: KubeObject[], maxLength: number): fc.Arbitrary<Damage[]> {
  const all = objects.flatMap((object, index) => [
    ...places(object, typeOfKind(object.apiVersion, object.kind), [index]),
  ]);
  const damage = fc.noBias(fc.constantFrom(...all)).chain(([path, fitting]) =>
    fc.oneof({ arbitrary: fc.constantFrom(...fitting), weight: 15 }, fc.constantFrom(...OF_ANY_TYPE))
      .map((value) => ({ path, value }))
  );
  return fc.noBias(fc.array(damage, { maxLength, size: "max" }));
}

export function damaged(objects: KubeObject[], damages: Damage[]): KubeObject[] {
  const copy = JSON.parse(JSON.stringify(objects));
  for (const { path, value } of damages) {
    const parent = path.slice(0, -1).reduce((outer, key) => outer?.[key], copy);
    if (isRecord(parent) || (Array.isArray(parent) && typeof path.at(-1) === "number")) {
      Reflect.set(parent, path.at(-1)!, structuredClone(value));
    }
  }
  return JSON.parse(JSON.stringify(copy));
}
