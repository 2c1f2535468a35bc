/** What Podlab's own files have in common. They look like manifests, so that one is known wherever it lies. */
import { throwAll } from "../base/error_lines.ts";
import { InputError } from "../base/errors.ts";
import { asFields, type Fields, goText, without } from "../base/records.ts";
import { closest } from "../base/text.ts";
import type { Document } from "./documents.ts";

export const OWN_API_VERSION = "podlab/v1";

export const PROJECT_KIND = "Project";

/** What a project file gave a command. */
export interface ProjectUse {
  file: string;
  /** As they would be typed. */
  words: string[];
  /** Whether a document is this file's, by whatever path it was read. */
  isSame(value: unknown): boolean;
}

export function describeUse({ words }: ProjectUse): string {
  return `the project file gave ${words.join(" ") || "nothing"}`;
}

/** In any version. */
export function isOwnFile(value: unknown, kind: string): boolean {
  const fields = asFields(value);
  return fields.kind === kind && /^podlab(\/|$)/.test(goText(fields.apiVersion));
}

/** The fields beside apiVersion and kind. Throws for another version, and for a key that is unknown or repeated. */
export function ownFields({ value, file, lineOf, warnings }: Document, known: string[]): Fields {
  const { apiVersion } = asFields(value);
  if (apiVersion !== OWN_API_VERSION) {
    throw new InputError(
      `apiVersion: this Podlab reads ${OWN_API_VERSION}, not ${
        goText(apiVersion)
      }; a newer Podlab may read it`,
      { file, line: lineOf("apiVersion") },
    );
  }
  const fields = without(asFields(value), "apiVersion", "kind");
  const strays = Object.keys(fields).filter((key) => !known.includes(key))
    .map((key) => new InputError(`${key}: ${unknownKey(key, known)}`, { file, line: lineOf(key) }));
  throwAll([...warnings, ...strays]);
  return fields;
}

export function unknownKey(key: string, known: string[]): string {
  const guess = closest(key, known);
  return `there is no such key; ${guess ? `did you mean "${guess}"?` : `the keys are ${known.join(", ")}`}`;
}
