/** Colour travels beside text and never in it, so a pipe gets none and a manifest cannot forge any. */

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 94, magenta: 35, cyan: 36 };

export type Colour = keyof typeof CODES;

export interface Span {
  text: string;
  colour?: Colour;
}

/** For a terminal. */
export function painted(text: string, colour: Colour): string {
  return `\x1b[${CODES[colour]}m${text}\x1b[0m`;
}
