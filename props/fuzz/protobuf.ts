/** Protobuf bodies: a real object in its message's field numbers, with wrong values and then wrong bytes. */
import { typeOfKind } from "../../lib/api/schema/schema.ts";
import type { KubeObject } from "../../lib/api/types.ts";
import { isRecord } from "../../lib/base/records.ts";
import { fc } from "../../lib/dev_deps.ts";
import { MESSAGES } from "../../lib/serve/protobuf/messages_generated.ts";
import { messageOf } from "../../lib/serve/protobuf/messages.ts";
import { envelope, type Wire } from "../../lib/serve/protobuf/testing.ts";
import { altered } from "./values.ts";

type Value = Wire[number][1];

function valueOf(value: unknown, type: string): Value {
  if (type === "api.resource.Quantity") return [[1, JSON.stringify(value).replaceAll('"', "")]];
  if (type === "util.intstr.IntOrString") {
    return typeof value === "string" ? [[1, 1], [3, value]] : [[2, valueOf(value, "int32")]];
  }
  if (typeof value === "number" || typeof value === "boolean") {
    const whole = Math.min(Math.trunc(Number(value)), Number.MAX_SAFE_INTEGER);
    return type === "meta.v1.Time" ? [[1, whole]] : whole;
  }
  if (isRecord(value) && type in MESSAGES) return fieldsOf(value, type);
  return typeof value === "string" ? value : JSON.stringify(value);
}

function fieldsOf(fields: Record<string, unknown>, id: string): Wire {
  return [...messageOf(id)].flatMap(([number, { name, shape, type }]): Wire => {
    const value = name === "" ? fields : fields[name];
    if (value === undefined) return [];
    if (shape === "map" && isRecord(value)) {
      return Object.entries(value).map(([key, inner]) => [number, [[1, key], [2, valueOf(inner, type)]]]);
    }
    return [value].flat().map((item) => [number, valueOf(item, type)]);
  });
}

const byteSlips = fc.array(
  fc.noBias(fc.tuple(fc.nat(1e6), fc.nat(2), fc.constantFrom([], [0], [0x0b], [0x7f], Array(11).fill(0xff)))),
  { minLength: 1, maxLength: 2 },
);

export function protobufOf(object: KubeObject): fc.Arbitrary<Uint8Array<ArrayBuffer>> {
  const { apiVersion, kind } = object;
  const bytes = altered(fc.constant(object), ["creationTimestamp", "deletionTimestamp", "managedFields"])
    .map((value) =>
      envelope(apiVersion, kind, isRecord(value) ? fieldsOf(value, typeOfKind(apiVersion, kind)!) : [])
    );
  const broken = fc.tuple(bytes, byteSlips).map(([whole, slips]) =>
    Uint8Array.from(
      slips.reduce((all, [at, cut, put]) => all.toSpliced(at % all.length, cut, ...put), [...whole]),
    )
  );
  return fc.oneof({ arbitrary: bytes, weight: 2 }, broken);
}
