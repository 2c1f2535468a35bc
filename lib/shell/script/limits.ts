/** What keeps every script finite. */

/** Substitutions, brackets and blocks inside one another. */
export const MAX_SCRIPT_NESTING = 100;

/** Turns of all the loops of one script together. */
export const MAX_LOOP_TURNS = 200_000;

/** Words from one brace expansion, or lines from one `seq`. */
export const MAX_SEQUENCE = 200_000;
