/** The columns and the order that a user asks for by JSONPath. */
import { parseQuantity } from "../../../api/quantity.ts";
import type { KubeObject } from "../../../api/types.ts";
import { goText } from "../../../base/records.ts";
import { InputError } from "../../../base/errors.ts";
import { compareText } from "../../../base/text.ts";
import { findValues } from "../jsonpath.ts";
import { parseRelaxedPath } from "../jsonpath_syntax.ts";
import { type Column, column, NONE } from "./column.ts";

/** Reads `NAME:.metadata.name,NODE:.spec.nodeName`. */
export function customColumns(spec: string): Column[] {
  if (spec === "") throw new InputError("custom-columns format specified but no custom columns given");
  return spec.split(",").map((part) => {
    const colon = part.indexOf(":");
    if (colon < 0) {
      throw new InputError(`unexpected custom-columns spec: ${part}, expected <header>:<json-path-expr>`);
    }
    const path = parseRelaxedPath(part.slice(colon + 1));
    const header = part.slice(0, colon);
    const cell = (object: KubeObject): string => {
      const values = findValues(path, object);
      return values.length > 0 ? values.map(goText).join(",") : NONE;
    };
    return { ...column(header, cell), header };
  });
}

/** Objects that lack the field come first. Undefined when all of them lack it. */
export function sortByField(objects: KubeObject[], field: string): KubeObject[] | undefined {
  const path = parseRelaxedPath(field);
  const keyed = objects.map((object) => ({ object, key: findValues(path, object)[0] }));
  if (keyed.length > 0 && keyed.every(({ key }) => key === undefined)) return undefined;
  return keyed.sort((a, b) => compareValues(a.key, b.key)).map(({ object }) => object);
}

const QUANTITY = /^[+-]?\d{1,30}(\.\d{1,30})?([numkMGTPE]|[KMGTPE]i|e\d)?$/;

function compareValues(a: unknown, b: unknown): number {
  if (a === undefined || b === undefined) return Number(a !== undefined) - Number(b !== undefined);
  if (typeof a === "number" && typeof b === "number") return a - b;
  const [left, right] = [goText(a), goText(b)];
  if (QUANTITY.test(left) && QUANTITY.test(right)) {
    return Number(parseQuantity(left).nanos - parseQuantity(right).nanos);
  }
  return compareNaturally(left, right);
}

/** Runs of digits compare as numbers, so `web-2` comes before `web-10`. */
function compareNaturally(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => text.match(/\d+|\D/g) ?? []);
  for (let i = 0; i < Math.min(left.length, right.length); i++) {
    const [x, y] = [left[i], right[i]];
    if (x === y) continue;
    const [xIsNumber, yIsNumber] = [/\d/.test(x), /\d/.test(y)];
    if (xIsNumber && yIsNumber) return Number(x) - Number(y) || x.length - y.length;
    return Number(yIsNumber) - Number(xIsNumber) || compareText(x, y);
  }
  return left.length - right.length;
}
