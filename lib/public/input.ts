/** A caller's plain objects, made fit for the rules: copied, defaulted and checked. */
import { invalid } from "../api/errors.ts";
import { isKind } from "../api/metadata.ts";
import { receive } from "../api/receive.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Kinds, KubeObject, Objects } from "../api/types.ts";
import { validateObject } from "../api/validation/validate.ts";
import { InputError } from "../base/errors.ts";
import { Store } from "../world/store.ts";

/** Fields that Podlab does not know are dropped, so objects from a newer cluster are welcome. */
export function accept(value: object): KubeObject {
  return receive(value, { validation: "ignore" });
}

/** For an argument that can be of one kind only, which may then leave out its kind and its name. */
export function acceptAs<K extends keyof Kinds>(kind: K, value: object, apiVersion = "v1"): Kinds[K] {
  const object = accept({ apiVersion, kind, ...value });
  if (!isKind(object, kind)) throw new InputError(`Expected a ${kind}, but got a ${object.kind}`);
  object.metadata.name ||= "unnamed";
  return object;
}

export function requireValid<T extends KubeObject>(object: T): T {
  const causes = validateObject(object);
  if (causes.length > 0) throw invalid(kindOf(object), object.metadata.name, causes);
  return object;
}

/** Of two objects with one name, the later stands. */
export function acceptAll(values: readonly object[]): Objects {
  const store = new Store();
  for (const object of values.map(accept)) {
    const { id } = kindOf(object);
    object.metadata.uid ||= `${id}/${object.metadata.namespace}/${object.metadata.name}`;
    store.write(id, store.get(id, object.metadata.namespace, object.metadata.name), object, 0);
  }
  return store;
}
