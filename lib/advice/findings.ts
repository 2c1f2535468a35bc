/** What `check` has to say about its input. */
import { groupBy } from "../base/records.ts";
import { someOf } from "../base/text.ts";
import type { Document } from "../manifest/documents.ts";
import type { Cause } from "./causes/causes.ts";

export interface Finding {
  /** Only an error fails a check, unless it is strict. */
  severity: "error" | "warning" | "note";
  /** `Deployment/web`, or "" for text that could not be read as an object. */
  object: string;
  namespace?: string;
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
  return { file: document.file, line: path ? document.lineOf(path) : document.line };
}

const MOST_REPEATS = 3;

/** One finding stands for many that say the same, as the workloads of a large cluster's dump can. */
export function withoutRepeats(findings: Finding[]): Finding[] {
  return [...groupBy(findings, ({ message }) => message).values()].flatMap(([first, ...rest]) =>
    rest.length < MOST_REPEATS
      ? [first, ...rest]
      : [{ ...first, message: `${first.message} (also in ${someOf(rest.map(({ object }) => object))})` }]
  );
}
