/** What keeps every script finite. */

/** Turns of all the loops of one script together. */
export const MAX_LOOP_TURNS = 200_000;

/** How long one grep or sed may match, beside a millisecond for each thousand characters. */
export const MATCHING_SECONDS = 1;

/** Bytes in one line that `podlab shell` reads. */
export const MAX_TYPED_LINE = 4 * 1024 * 1024;

/** Words from one brace expansion, or lines from one `seq`. */
export const MAX_SEQUENCE = 200_000;
