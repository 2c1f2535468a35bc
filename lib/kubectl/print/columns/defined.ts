/** The columns that a CustomResourceDefinition gives its kind. */
import type { PrinterColumn } from "../../../api/custom/definition.ts";
import { InputError } from "../../../base/errors.ts";
import { ageSince } from "../age.ts";
import { findValues, formatValues } from "../jsonpath.ts";
import { parseRelaxedPath, type Path } from "../jsonpath_syntax.ts";
import { type Column, column, NAME } from "./column.ts";

const ONLY_AGE: PrinterColumn[] = [{ name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" }];

/** A path that cannot be read, or cannot be followed in one object, leaves its cell blank. */
function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

function cellOf(type: string, value: unknown, now: number): ReturnType<Column["cell"]> {
  if (value === undefined || value === null) return undefined;
  if (type === "string") return formatValues([value]);
  if (typeof value === "boolean") return type === "boolean" ? value : undefined;
  if (typeof value === "number") {
    return type === "integer" ? Math.trunc(value) : type === "number" ? value : undefined;
  }
  if (type !== "date" || typeof value !== "string") return undefined;
  const isTime = /^\d{4}-\d\d-\d\dT/.test(value) && !Number.isNaN(Date.parse(value));
  return isTime || value === "" ? ageSince(value, now) : "<invalid>";
}

function definedColumn({ name, type, format, description, priority, jsonPath }: PrinterColumn): Column {
  const path: Path | undefined = orNothing(() => parseRelaxedPath(jsonPath));
  return {
    ...column(
      name,
      (object, now) => cellOf(type, path && orNothing(() => findValues(path, object)[0]), now),
      type,
    ),
    format,
    description: description || `Custom resource definition column (in JSONPath format): ${jsonPath}`,
    wide: Boolean(priority),
  };
}

export function definedColumns(defined: PrinterColumn[] | undefined): Column[] {
  return [NAME, ...(defined?.length ? defined : ONLY_AGE).map(definedColumn)];
}
