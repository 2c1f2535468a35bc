/** What a client may say with an object that it writes. */
import type { FieldValidation } from "./decode/decode.ts";
import type { FieldError } from "./errors.ts";

export interface WriteOptions {
  dryRun?: boolean;
  /** What to do about unknown fields. */
  validation?: FieldValidation;
  /** The keys that the body's text repeats. They count as unknown fields do. */
  duplicates?: FieldError[];
  warn?(message: string, field?: FieldError): void;
  /** The manifest that the object was read from, for explanations to point at. */
  origin?: Origin;
}

export interface Origin {
  file?: string;
  line: number;
  lineOf(path: string): number;
  /** For an object that was derived from others: the field that decides one of its own. */
  fieldOf?(path: string): WrittenField | undefined;
}

export interface WrittenField {
  kind: string;
  name: string;
  path: string;
  file?: string;
  line: number;
}
