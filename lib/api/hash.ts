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

/** Kubernetes leaves vowels out of generated names, so that none spells a word. */
const NAME_ALPHABET = "bcdfghjklmnpqrstvwxz2456789";

/** The five characters that follow a `generateName`. */
export function nameSuffix(hash: number): string {
  let suffix = "";
  for (let rest = hash; suffix.length < 5; rest = Math.floor(rest / NAME_ALPHABET.length)) {
    suffix += NAME_ALPHABET[rest % NAME_ALPHABET.length];
  }
  return suffix;
}

/** A label value in the style of `pod-template-hash`. */
export function revisionHash(text: string): string {
  return [...String(hashText(text))].map((digit) => NAME_ALPHABET[digit.charCodeAt(0) % NAME_ALPHABET.length])
    .join("");
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const hex16 = (n: number): string => HEX[(n >>> 8) & 255] + HEX[n & 255];

/** A UUID that differs for every `serial`, since its last digits are a one-to-one function of it. */
export function uid(seed: number, serial: number): string {
  const last = mix(seed, serial);
  const [a, b] = [mix(last, 1), mix(last, 2)];
  const middle = `${hex16(b >>> 16)}-${hex16(0x4000 | (b & 0xfff))}-${hex16(0x8000 | (a >>> 20))}`;
  return `${hex16(a >>> 16)}${hex16(a)}-${middle}-${hex16(b >>> 8)}${hex16(last >>> 16)}${hex16(last)}`;
}
