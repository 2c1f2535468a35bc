/** Semantic versions, as https://semver.org defines and orders them. */
import type { Semver } from "./values.ts";

const NUMBER = /^(0|[1-9]\d*)$/;
const SHAPE = /^(\d+)\.(\d+)\.(\d+)(?:-([\dA-Za-z.-]+))?(?:\+([\dA-Za-z.-]+))?$/;

/** `tolerant` accepts a leading "v", leading zeros and a missing minor or patch. */
export function parseSemver(text: string, tolerant = false): Semver | undefined {
  if (tolerant) text = text.replace(/^v/, "").replace(/^\d+$/, "$&.0").replace(/^\d+\.\d+$/, "$&.0");
  const [, major, minor, patch, pre, build] = SHAPE.exec(text) ?? [];
  if (major === undefined) return undefined;
  const [numbers, prerelease] = [[major, minor, patch], pre?.split(".") ?? []];
  const wellFormed = (tolerant || numbers.every((part) => NUMBER.test(part))) &&
    prerelease.every((part) => NUMBER.test(part) || /\D/.test(part)) && !build?.split(".").includes("");
  return wellFormed ? { numbers: numbers.map(BigInt), prerelease } : undefined;
}

export function compareSemvers(a: Semver, b: Semver): number {
  const differs = a.numbers.findIndex((part, i) => part !== b.numbers[i]);
  if (differs >= 0) return a.numbers[differs] < b.numbers[differs] ? -1 : 1;
  const [left, right] = [a.prerelease, b.prerelease];
  if (left.length === 0 || right.length === 0) return Math.sign(right.length - left.length);
  const at = left.findIndex((part, i) => i < right.length && part !== right[i]);
  if (at < 0) return Math.sign(left.length - right.length);
  const [x, y] = [left[at], right[at]];
  if (NUMBER.test(x) !== NUMBER.test(y)) return NUMBER.test(x) ? -1 : 1;
  return (NUMBER.test(x) ? BigInt(x) < BigInt(y) : x < y) ? -1 : 1;
}
