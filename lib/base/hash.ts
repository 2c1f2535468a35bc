/** The only source of chance: hashes of the seed and of whatever is being decided. */

/** Combines two 32-bit values so that every bit of each affects every bit of the result. */
export function mix(a: number, b: number): number {
  let h = Math.imul(a ^ (a >>> 15), 0x9e3779b1) ^ b;
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return (h ^ (h >>> 16)) >>> 0;
}

/** An unsigned 32-bit hash of `text`. */
export function hashText(text: string, seed = 0): number {
  let h = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193);
  return mix(h, mix(seed, 1));
}
