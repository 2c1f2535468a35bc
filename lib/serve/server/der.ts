/**
 * Writes the few ASN.1 types that a certificate has. The libraries that were tried cost 4 MiB and 55 ms or more
 * at each start, and the server aims at a fifth of a real control plane's memory.
 */

export type Bytes = number[];

export function tagged(tag: number, ...parts: Bytes[]): Bytes {
  const content = parts.flat();
  const { length } = content;
  const size = length < 0x80
    ? [length]
    : length < 0x100
    ? [0x81, length]
    : [0x82, length >> 8, length & 0xff];
  return [tag, ...size, ...content];
}

export const text = (value: string): Bytes => [...new TextEncoder().encode(value)];
export const sequence = (...items: Bytes[]): Bytes => tagged(0x30, ...items);
export const set = (item: Bytes): Bytes => tagged(0x31, item);
export const utf8String = (value: string): Bytes => tagged(0x0c, text(value));
export const bitString = (bytes: Bytes): Bytes => tagged(0x03, [0], bytes);
export const octetString = (bytes: Bytes): Bytes => tagged(0x04, bytes);
export const explicit = (number: number, item: Bytes): Bytes => tagged(0xa0 + number, item);
export const implicit = (number: number, bytes: Bytes): Bytes => tagged(0x80 + number, bytes);

/** In the fewest bytes that keep it positive. */
export function unsigned(bytes: Iterable<number>): Bytes {
  const digits = [0, ...bytes];
  while (digits.length > 1 && digits[0] === 0 && digits[1] < 0x80) digits.shift();
  return tagged(0x02, digits);
}

export function oid(dotted: string): Bytes {
  const [first, second, ...rest] = dotted.split(".").map(Number);
  const base128 = (arc: number, more = 0): Bytes => [
    ...arc < 0x80 ? [] : base128(arc >> 7, 0x80),
    arc & 0x7f | more,
  ];
  return tagged(0x06, ...[first * 40 + second, ...rest].map((arc) => base128(arc)));
}

/** RFC 5280 wants two digits for the year until 2049, and four from then on. */
export function time(date: Date): Bytes {
  const digits = `${date.toISOString().slice(0, 19).replace(/\D/g, "")}Z`;
  return date.getUTCFullYear() < 2050 ? tagged(0x17, text(digits.slice(2))) : tagged(0x18, text(digits));
}
