/** How much input Podlab reads. Each limit is well above what a real cluster's dump needs. */

/** Characters in one file. */
export const MAX_TEXT_LENGTH = 400 * 1024 * 1024;

/** Mappings and sequences inside one another. */
export const MAX_NESTING = 200;

/** Values that the aliases of one file may stand for, so that a few lines cannot fill the memory. */
export const MAX_ALIASED_VALUES = 2_000_000;

/** Errors reported for one file. Reading stops there. */
export const MAX_ERRORS = 1000;
