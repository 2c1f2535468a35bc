/** A caller's plain objects, made fit for the rules: copied, defaulted and checked. */
import { type FieldError, invalid } from "../api/errors.ts";
import { isKind } from "../api/metadata.ts";
import { receive } from "../api/receive.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Kinds, KubeObject } from "../api/types.ts";
import { wrongArgument } from "./arguments.ts";

/** Fields that Podlab does not know are dropped, so objects from a newer cluster are welcome. */
export function accept(value: object): KubeObject {
  const object = receive(value, { validation: "ignore" });
  if (isKind(object, "Pod")) object.spec.containers ??= [];
  return object;
}

/** For an argument that can be of one kind only, which may then leave out its kind and its name. */
export function acceptAs<K extends keyof Kinds>(
  kind: K,
  value: object,
  name: string,
  apiVersion = "v1",
): Kinds[K] {
  const given = { apiVersion, kind, ...value };
  if (given.kind !== kind) throw wrongArgument(name, `Expected a ${kind}, but got a ${given.kind}`);
  const object = accept(given);
  if (!isKind(object, kind)) throw wrongArgument(name, `a ${kind} of ${given.apiVersion} is a custom kind`);
  object.metadata.name ||= "unnamed";
  return object;
}

/** The caller brings the rules, so that an export loads only those of the kinds that it takes. */
export function requireValid<T extends KubeObject>(object: T, validate: (object: T) => FieldError[]): T {
  const causes = validate(object);
  if (causes.length > 0) throw invalid(kindOf(object), object.metadata.name, causes);
  return object;
}
