/** Proven remedies, as text. */
import type { Step } from "../advice/remedies/change.ts";
import type { Advice, Remedy } from "../advice/remedies/remedies.ts";
import { formatPosition } from "../base/errors.ts";
import { entry } from "../base/records.ts";
import { asTyped, listOf, wrap } from "./prose.ts";

/** A paragraph for each workload that has remedies, and one for all those that went without a search. */
export function adviceParagraphs(advice: Advice[]): string[][] {
  const isUntried = ({ remedies, triedAll }: Advice): boolean => remedies.length === 0 && !triedAll;
  return [
    ...withSharedOnce(advice.filter((each) => !isUntried(each))).map(adviceLines),
    untriedLines(advice.filter(isUntried)),
  ];
}

/** A remedy that several workloads share is taken from each, and given once, last, under all their names. */
export function withSharedOnce(advice: Advice[]): Advice[] {
  const shared = new Map<string, Advice>();
  const own = advice.flatMap((each) => {
    for (const { together } of each.remedies) {
      if (!together) continue;
      const object = `${listOf(together.objects.map(asTyped))} together`;
      const { remedies } = entry(
        shared,
        object,
        () => ({ ...each, object, missing: 0, remedies: [], triedAll: true }),
      );
      const { summary } = together;
      if (!remedies.some(({ steps }) => steps[0].summary === summary)) {
        remedies.push({ steps: [{ summary }], fixes: 0 });
      }
    }
    const remedies = each.remedies.filter(({ together }) => !together);
    return remedies.length === 0 && each.remedies.length > 0 ? [] : [{ ...each, remedies }];
  });
  return [...own, ...shared.values()];
}

export function untriedSentences(advice: Advice[]): string[] {
  const names = listOf(advice.map(({ object }) => asTyped(object)), 3);
  return names ? [`Not every remedy for ${names} was tried: that would take too long here.`] : [];
}

function untriedLines(advice: Advice[]): string[] {
  return untriedSentences(advice).flatMap((sentence) => wrap(sentence));
}

export function remediesHeading(object: string): string {
  return `Remedies for ${asTyped(object)}, each seen to work on a copy of the cluster:`;
}

export function adviceLines(advice: Advice): string[] {
  const { object, missing, remedies, triedAll } = advice;
  if (remedies.length === 0) return triedAll ? [] : untriedLines([advice]);
  return [
    ...object.includes(" ") ? wrap(remediesHeading(object)) : [remediesHeading(object)],
    ...remedies.flatMap((remedy) => remedyLines(remedy, missing)),
    ...triedAll ? [] : ["  Others were not tried: that would take too long here."],
  ];
}

function remedyLines(remedy: Remedy, missing: number): string[] {
  const how = remedy.steps.flatMap(howToTake).map((line) => `      ${line}`);
  return [...wrap(remedySentence(remedy, missing), "  - "), ...how];
}

export function remedySentence({ steps, fixes }: Remedy, missing: number): string {
  const [first, ...others] = steps.map(({ summary }) => summary);
  const summary = [first, ...others.map((text) => text[0].toLowerCase() + text.slice(1))].join(", and ");
  const extent = fixes < missing ? ` (fixes only ${fixes} of the ${missing} missing pods)` : "";
  return `${summary}${extent}.`;
}

/** Never wrapped, so that it can be pasted. */
export function howToTake({ command, podSpec, edits }: Step): string[] {
  if (edits) {
    return edits.map(({ path, value, ...position }) =>
      `${formatPosition(position)}: ${
        value === null ? `remove ${path}` : `${path}: ${JSON.stringify(value)}`
      }`
    );
  }
  const how = command ?? (podSpec && `spec: ${JSON.stringify(podSpec)}`);
  return how ? [how] : [];
}
