/** What `check` has to say about its input. */
import { asFields, groupBy, own } from "../base/records.ts";
import { someOf } from "../base/text.ts";
import type { Document } from "../manifest/documents.ts";
import type { Cause } from "./causes/causes.ts";
import type { FindingRule } from "./finding_rules.ts";

export interface Finding {
  /** Only an error fails a check, unless it is strict. */
  severity: "error" | "warning" | "note";
  /** `Deployment/web`, or "" for text that could not be read as an object. */
  object: string;
  namespace?: string;
  /** With the object and the field, it tells one finding from another, however they are worded. */
  rule?: FindingRule;
  /** As `fieldIn` gives it. For a what-if, the type of the obstacle. */
  field?: string;
  /** The flag of the what-if that it came from, less the node or zone whose turn it was. */
  whatIf?: string;
  /** How many pods it is about, where more would be worse. */
  pods?: number;
  message: string;
  hint?: string;
  /** The rules behind a refusal. */
  causes?: Cause[];
  file?: string;
  line?: number;
}

/** Whom a finding is about. */
export type Subject = Pick<Finding, "object" | "namespace">;

/** Where a field of a document stands, or the document itself. */
export function positionIn(document: Document, path?: string): Pick<Finding, "file" | "line"> {
  const { file } = (path && document.fieldOf?.(path)) || document;
  return { file, line: path ? document.lineOf(path) : document.line };
}

/** The path that the user wrote, which for a stand-in is that of its custom resource. */
export function writtenPath(document: Document | undefined, path: string): string {
  return document?.fieldOf?.(path)?.path ?? path;
}

/** A path that survives reordering: `containers[0]` becomes `containers[web]`, or `[]` for an item with no name. */
export function fieldIn({ value }: Document, path?: string): Pick<Finding, "field"> {
  if (!path) return {};
  const field = path.replace(/\[(\d+)\]|[^.[\]]+/g, (step, index?: string) => {
    value = own(Object(value), index ?? step);
    const { name } = asFields(value);
    return index === undefined ? step : `[${typeof name === "string" ? name : ""}]`;
  });
  return { field };
}

const MOST_REPEATS = 3;

/**
 * One finding stands for many that say the same, as the workloads of a large cluster's dump can.
 * `folded` is told which those are.
 */
export function withoutRepeats(findings: Finding[], folded: Map<Finding, Finding[]>): Finding[] {
  return [...groupBy(findings, ({ message }) => message).values()].flatMap((all) => {
    const [first, ...rest] = all;
    if (rest.length < MOST_REPEATS) return all;
    const one = {
      ...first,
      message: `${first.message} (also in ${someOf(rest.map(({ object }) => object))})`,
    };
    folded.set(one, all);
    return [one];
  });
}
