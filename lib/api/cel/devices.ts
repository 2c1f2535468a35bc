/** A device as its selectors see it: `device.driver`, `device.attributes[DOMAIN].NAME` and `device.capacity`. */
import { entry } from "../../base/records.ts";
import { parseQuantity } from "../quantity.ts";
import type { Device, DeviceAttribute } from "../types.ts";
import { evaluateCel } from "./evaluate.ts";
import { parseSemver } from "./semver.ts";
import { type CelMap, type CelValue, mapWithDefault, typeOf } from "./values.ts";

/** `error` is in Kubernetes' words. `unsupported` says why Podlab cannot tell. */
export type Judgement = boolean | { error: string } | { unsupported: string };

/** A stored device never changes, and belongs to one driver. */
const judgements = new WeakMap<Device, Map<string, Judgement>>();

export function judgeDevice(expression: string, device: Device, driver: string): Judgement {
  return entry(entry(judgements, device, () => new Map()), expression, (): Judgement => {
    const result = evaluateCel(expression, { device: asValue(device, driver) });
    if (result.kind === "unsupported") return { unsupported: result.reason };
    if (result.kind === "value" && typeof result.value === "boolean") return result.value;
    return {
      error: `CEL runtime error: ${result.kind === "error" ? result.message : notBool(result.value)}`,
    };
  });
}

function notBool(value: CelValue): string {
  const type = typeOf(value);
  const cause = type === "string"
    ? "unsupported native conversion from string to 'bool'"
    : `unsupported type conversion from '${type}' to bool`;
  return `CEL result of type ${type} could not be converted to bool: ${cause}`;
}

function asValue({ attributes, capacity }: Device, driver: string): CelMap {
  return new Map<CelValue, CelValue>([
    ["driver", driver],
    ["attributes", byDomain(attributes, driver, attributeValue)],
    [
      "capacity",
      byDomain(capacity, driver, ({ value }) => ({ type: "quantity", quantity: parseQuantity(value ?? 0) })),
    ],
  ]);
}

/** An unknown domain is empty, but an unknown name in a domain is an error. */
function byDomain<T>(named: Record<string, T> = {}, driver: string, valueOf: (each: T) => CelValue): CelMap {
  const domains = new Map<CelValue, CelMap>();
  for (const [name, each] of Object.entries(named)) {
    const slash = name.indexOf("/");
    entry(domains, slash < 0 ? driver : name.slice(0, slash), (): CelMap => new Map())
      .set(name.slice(slash + 1), valueOf(each));
  }
  return mapWithDefault(domains, new Map());
}

function attributeValue({ bool, int, string, version }: DeviceAttribute): CelValue {
  const semver = version === undefined ? undefined : parseSemver(version);
  return int !== undefined ? BigInt(int) : bool ?? string ?? (semver ? { type: "semver", semver } : null);
}
