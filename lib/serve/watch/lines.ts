/**
 * Events as lines of JSON. Lines lie end to end in shared blocks, so a run of them is sent to every watcher
 * without a copy, which would cost as much as TLS does.
 */
import { sum } from "../../base/numbers.ts";
import type { StatusError } from "../http/status.ts";

const BLOCK_BYTES = 512 * 1024;
/** The most that UTF-8 needs for one UTF-16 unit. */
const BYTES_PER_UNIT = 3;

const encoder = new TextEncoder();
let room = new Uint8Array(0);

export function eventLine(type: string, object: unknown): Uint8Array<ArrayBuffer> {
  const text = JSON.stringify({ type, object }) + "\n";
  const most = text.length * BYTES_PER_UNIT;
  if (most > BLOCK_BYTES / 4) return encoder.encode(text);
  if (most > room.length) room = new Uint8Array(BLOCK_BYTES);
  const line = room.subarray(0, encoder.encodeInto(text, room).written);
  room = room.subarray(line.length);
  return line;
}

export function errorLine({ status }: StatusError): Uint8Array<ArrayBuffer> {
  return eventLine("ERROR", status);
}

/** There must be at least one line. */
export function joined(lines: Uint8Array[]): Uint8Array {
  const [{ buffer, byteOffset }, bytes] = [lines[0], sum(lines, ({ length }) => length)];
  let at = 0;
  const follows = (line: Uint8Array): boolean =>
    line.buffer === buffer && line.byteOffset + line.length === byteOffset + (at += line.length);
  if (lines.every(follows)) return new Uint8Array(buffer, byteOffset, bytes);
  const whole = new Uint8Array(bytes);
  at = 0;
  for (const line of lines) {
    whole.set(line, at);
    at += line.length;
  }
  return whole;
}
