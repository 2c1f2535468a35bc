/** What decoding found wrong, put in the API server's words and order. */
import { compareText } from "../../base/text.ts";
import type { FieldError } from "../errors.ts";
import { type Field, fieldOf, structOf, type StructType, type TypeId } from "../schema/schema.ts";
import { type Place, unknownFieldHint, wrongTypeHint } from "./hints.ts";
import { Malformed, type Mismatch } from "./scalars.ts";

/** Field names, map keys and list indexes, from the top of the object. */
export type Path = (string | number)[];

export interface BadValue {
  path: Path;
  value: unknown;
  problem: Mismatch | Malformed;
}

/** The API server stops counting at this many unknown fields. */
const MAX_UNKNOWN_FIELDS = 100;

const MAX_OTHER_BAD_VALUES = 100;

/** These parse their own JSON, so that a fault in one ends decoding and hides any found before. */
const SELF_PARSING = ["Quantity", "IntOrString", "Time", "MicroTime"];

interface Location {
  /** `spec.containers[0].resources.limits[cpu]` */
  text: string;
  /** Innermost first. */
  enclosing: Place[];
  /** The fields passed through, without indexes and keys. */
  fields: Field[];
}

function locate(root: TypeId, path: Path): Location {
  const location: Location = { text: "", enclosing: [], fields: [] };
  let struct: StructType | undefined = structOf(root);
  let inCollection = false;
  for (const step of path) {
    if (inCollection || !struct) {
      location.text += `[${step}]`;
      inCollection = false;
      continue;
    }
    location.enclosing.unshift({ struct, path: location.text });
    location.text += location.text ? `.${step}` : step;
    const field = fieldOf(struct.id, String(step));
    if (field) location.fields.push(field);
    struct = structOf(field?.type);
    inCollection = field?.shape !== "single";
  }
  return location;
}

/** kubectl sends keys sorted, so that is the order in which the API server meets faults. */
function comparePaths(a: Path, b: Path): number {
  const at = a.findIndex((step, i) => step !== b[i]);
  if (at < 0 || at >= b.length) return a.length - b.length;
  const [x, y] = [a[at], b[at]];
  return typeof x === "number" && typeof y === "number" ? x - y : compareText(String(x), String(y));
}

export function unknownFieldErrors(root: TypeId, paths: Path[]): FieldError[] {
  return paths.toSorted(comparePaths).slice(0, MAX_UNKNOWN_FIELDS).map((path) => {
    const { text, enclosing } = locate(root, path);
    return {
      path: text,
      message: `unknown field ${JSON.stringify(text)}`,
      namesPath: true,
      // The search is slow, and a dump from a newer Kubernetes has such fields in every pod.
      get hint(): string | undefined {
        return unknownFieldHint(String(path.at(-1)), enclosing);
      },
    };
  });
}

function goElementName({ type, goName }: Field): string {
  if (goName && goName !== "v1.ResourceList") return goName;
  if (type === "bytes") return "[]uint8";
  if (type === "Quantity") return "resource.Quantity";
  if (type === "Time") return "v1.Time";
  return structOf(type) ? type.slice(type.indexOf(".") + 1) : type;
}

function goTypeName(field: Field, wanted: string): string {
  if (wanted === "list" && field.shape === "list") return `[]${goElementName(field)}`;
  if (wanted !== "map") return SELF_PARSING.includes(field.type) ? wanted : goElementName(field);
  return field.goName === "v1.ResourceList" ? field.goName : `map[string]${goElementName(field)}`;
}

function jsonTypeName(value: unknown, wanted: string): string {
  if (typeof value === "number" && wanted.startsWith("int")) return `number ${value}`;
  return Array.isArray(value) ? "array" : typeof value === "boolean" ? "bool" : typeof value;
}

function describe(
  { value, problem }: BadValue,
  { text, enclosing, fields }: Location,
  kind: string,
): FieldError {
  if (problem instanceof Malformed) return { path: text, message: problem.message, hint: problem.hint };
  const field = fields.at(-1)!;
  const owner = enclosing.length === 1 ? kind : enclosing[0].struct.name;
  const names = fields.map(({ name }) => name).join(".");
  return {
    path: text,
    message:
      `json: cannot unmarshal ${jsonTypeName(value, problem.wanted)} into Go struct field ${owner}.${names}` +
      ` of type ${goTypeName(field, problem.wanted)}`,
    namesPath: names === text,
    hint: wrongTypeHint(value, field.type === "bytes" && problem.wanted !== "map" ? "bytes" : problem.wanted),
  };
}

/** The one bad value that the API server reports, and then the others. */
export function badValueErrors(root: TypeId, kind: string, faults: BadValue[]): FieldError[] {
  const located = faults.toSorted((a, b) => comparePaths(a.path, b.path))
    .map((fault) => ({ fault, location: locate(root, fault.path) }));
  const first =
    located.find(({ fault: { problem }, location }) =>
      SELF_PARSING.includes(location.fields.at(-1)?.type ?? "") &&
      (problem instanceof Malformed || problem.wanted !== "map")
    ) ?? located[0];
  return [first, ...located.filter((other) => other !== first).slice(0, MAX_OTHER_BAD_VALUES)]
    .map(({ fault, location }) => describe(fault, location, kind));
}
