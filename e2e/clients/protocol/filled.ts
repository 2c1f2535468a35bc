/** Objects with every field of their kind set. They are not valid, so only etcd will take them. */
import { type Field, structOf } from "../../../lib/api/schema/schema.ts";

/** What the scalars hold: each a value of its own, their zero, or nothing. Every struct is there in all three. */
export const FILLINGS = ["distinct", "zero", "absent"] as const;
export type Filling = typeof FILLINGS[number];

const SCHEMA = { type: "object", maximum: 0 };

/** The zero of each type, and its `n`th other value. */
const SCALARS: Record<string, [zero: unknown, other: (n: number) => unknown]> = {
  string: ["", (n) => `text-${n}`],
  bool: [false, () => true],
  int32: [0, (n) => n % 2 ? n : -n],
  int64: [0, (n) => (n % 2 ? n : -n) * 2 ** 33],
  float64: [0, (n) => n + 0.5],
  bytes: ["", (n) => btoa(`\xff\x00${n}`)],
  Quantity: ["0", (n) => `${n}Mi`],
  IntOrString: [0, (n) => n % 2 ? n : `${n}%`],
  Time: ["1970-01-01T00:00:00Z", (n) => `${2100 + n % 100}-02-03T04:05:06Z`],
  MicroTime: ["1970-01-01T00:00:00.000000Z", () => "2001-02-03T04:05:06.007008Z"],
  "[]string": [[], (n) => [`text-${n}`, ""]],
  "any.JSON": [0, (n) => ({ n: [n, "text"] })],
  "any.JSONSchemaPropsOrArray": [SCHEMA, () => [SCHEMA, SCHEMA]],
  "any.JSONSchemaPropsOrBool": [false, (n) => n % 2 ? SCHEMA : true],
  "any.JSONSchemaPropsOrStringArray": [SCHEMA, () => ["text"]],
  "any.CustomResourceSubresourceStatus": [{}, () => ({})],
  "any.FieldsV1": [{}, (n) => ({ [`f:${n}`]: {} })],
  "any.RawExtension": [{}, (n) => ({ n })],
};

export function filled(root: string, filling: Filling): Record<string, object> {
  let count = 0;

  function valueOf(type: string, trail: string[]): unknown {
    const struct = structOf(type);
    if (!struct) {
      const [zero, other] = SCALARS[type];
      return filling === "distinct" ? other(++count) : filling === "zero" ? zero : undefined;
    }
    if (trail.includes(type)) return {};
    return Object.fromEntries(
      [...struct.fields].map(([name, field]) => [name, shaped(field, [...trail, type])]),
    );
  }

  function shaped({ shape, type }: Field, trail: string[]): unknown {
    const value = valueOf(type, trail);
    if (shape === "single" || value === undefined) return value;
    return shape === "list" ? [value, valueOf(type, trail)] : { key: value };
  }

  return valueOf(root, []) as Record<string, object>;
}
