/** The parameters of a write. */
import type { FieldValidation } from "../../api/decode/decode.ts";
import { type FieldError, invalid } from "../../api/errors.ts";
import type { RequestOptions } from "../../api/request.ts";
import type { Call } from "../http/exchange.ts";
import { badRequest } from "../http/status.ts";

const VALIDATIONS = ["", "Ignore", "Strict", "Warn"];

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

/** Of a create, an update or a patch. Unless it names a manager, the client's own name is taken. */
export function writeOptions({ request, query, verb, warn }: Call): RequestOptions {
  const validation = query.get("fieldValidation") ?? "";
  const client = request.headers.get("User-Agent")?.split("/")[0].replace(/[^ -~]/g, "").slice(0, 128);
  requireValid(`${verb[0].toUpperCase()}${verb.slice(1)}Options`, [
    ...dryRunFaults(query.getAll("dryRun")),
    ...VALIDATIONS.includes(validation) ? [] : [unsupported("fieldValidation", validation, VALIDATIONS)],
  ]);
  return {
    warn,
    fieldManager: query.get("fieldManager") || client || "unknown",
    force: query.has("force") ? !/^(0|false)$/i.test(query.get("force")!) : undefined,
    dryRun: query.has("dryRun"),
    validation: (validation.toLowerCase() || "warn") as FieldValidation,
  };
}
