/** How much input Podlab reads. Each limit is well above what a real cluster's dump needs. */
import { withCommas } from "../base/text.ts";
import { errorAt, type Source } from "./source.ts";

/** Characters in one file. */
export const MAX_TEXT_LENGTH = 400 * 1024 * 1024;

/** Files and folders in one folder, to any depth. */
export const MAX_FOLDER_ENTRIES = 100_000;

/** Folders inside one another. */
export const MAX_FOLDER_DEPTH = 100;

/** Documents in one file, or items in one List. */
export const MAX_DOCUMENTS = 500_000;

/** Lines and commas in YAML that is parsed in one piece. A dump is parsed item by item. */
export const MAX_YAML_ENTRIES = 5_000_000;

/** Objects and arrays in one JSON document. */
export const MAX_JSON_COLLECTIONS = 15_000_000;

/** Mappings and sequences inside one another. */
export const MAX_NESTING = 200;

/** Values that the aliases of one file may stand for, so that a few lines cannot fill the memory. */
export const MAX_ALIASED_VALUES = 2_000_000;

/** Errors reported for one file. Reading stops there. */
export const MAX_ERRORS = 1000;

/** `at` is where the last of them stands. */
export function requireFewDocuments(count: number, source: Source, at: number): void {
  if (count <= MAX_DOCUMENTS) return;
  throw errorAt(source, at, `Cannot read more than ${withCommas(MAX_DOCUMENTS)} documents or items at once`);
}
