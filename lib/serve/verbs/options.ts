/** The parameters of a write. */
import type { FieldValidation } from "../../api/decode/decode.ts";
import { type FieldError, invalid } from "../../api/errors.ts";
import type { WriteOptions } from "../../api/request.ts";
import type { Call } from "../http/exchange.ts";
import { badRequest } from "../http/status.ts";

const VALIDATIONS = ["", "Ignore", "Strict", "Warn"];
const LONGEST_MANAGER = 128;

export function unsupported(path: string, value: unknown, supported: string[]): FieldError {
  const choices = supported.map((each) => JSON.stringify(each)).join(", ");
  return {
    path,
    message: `Unsupported value: ${JSON.stringify(value)}: supported values: ${choices}`,
    reason: "NotSupported",
  };
}

export function dryRunFaults(values: string[]): FieldError[] {
  return values.every((each) => each === "All") ? [] : [unsupported("dryRun", values, ["All"])];
}

/** `kind` is such as `CreateOptions`. */
export function requireValid(kind: string, faults: FieldError[]): void {
  if (faults.length > 0) throw invalid({ kind, plural: "", group: "meta.k8s.io" }, "", faults);
}

export function integerIn(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text === null || /^[+-]?\d+$/.test(text)) return text === null ? undefined : Number(text);
  throw badRequest(`strconv.ParseInt: parsing ${JSON.stringify(text)}: invalid syntax`);
}

/** Of a create, an update or a patch. `faults` are those that only the caller can judge. */
export function writeOptions({ query, verb, warn }: Call, faults: FieldError[] = []): WriteOptions {
  const validation = query.get("fieldValidation") ?? "";
  const tooLong: FieldError = {
    path: "fieldManager",
    message: `Too long: may not be more than ${LONGEST_MANAGER} bytes`,
    reason: "TooLong",
  };
  requireValid(`${verb[0].toUpperCase()}${verb.slice(1)}Options`, [
    ...faults,
    ...new TextEncoder().encode(query.get("fieldManager") ?? "").length > LONGEST_MANAGER ? [tooLong] : [],
    ...dryRunFaults(query.getAll("dryRun")),
    ...VALIDATIONS.includes(validation) ? [] : [unsupported("fieldValidation", validation, VALIDATIONS)],
  ]);
  return {
    warn,
    dryRun: query.has("dryRun"),
    validation: (validation.toLowerCase() || "warn") as FieldValidation,
  };
}
