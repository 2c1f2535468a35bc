/** Names and UIDs that look as Kubernetes' do, made from hashes. */
import { hashText, mix } from "./hash.ts";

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

/** Joined, and so flat: a name that is pieced together is slow in every table that holds it. */
export function generatedName(prefix: string, hash: number): string {
  return [prefix, nameSuffix(hash)].join("");
}

/** A label value in the style of `pod-template-hash`. */
export function revisionHash(text: string): string {
  const digits = String(hashText(text));
  let value = "";
  for (let i = 0; i < digits.length; i++) value += NAME_ALPHABET[digits.charCodeAt(i) % NAME_ALPHABET.length];
  return value;
}

const UUID_CODES = [..."00000000-0000-0000-0000-000000000000"].map((char) => char.charCodeAt(0));

function writeHex(at: number, digits: number, value: number): void {
  for (let i = digits - 1; i >= 0; i--, value >>>= 4) {
    UUID_CODES[at + i] = "0123456789abcdef".charCodeAt(value & 15);
  }
}

/** A UUID that differs for every `serial`, since its last digits are a one-to-one function of it. */
export function uid(seed: number, serial: number): string {
  const last = mix(seed, serial);
  const a = mix(last, 1);
  const b = mix(last, 2);
  writeHex(0, 8, a);
  writeHex(9, 4, b >>> 16);
  writeHex(14, 4, 0x4000 | (b & 0xfff));
  writeHex(19, 4, 0x8000 | (a >>> 20));
  writeHex(24, 4, b >>> 8);
  writeHex(28, 8, last);
  // One flat string: joining a dozen pieces for every pod costs more than the hashing.
  return String.fromCharCode(...UUID_CODES);
}
