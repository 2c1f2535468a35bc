/** Proven remedies, as text. */
import type { Step } from "../advice/remedies/change.ts";
import type { Advice, Remedy } from "../advice/remedies/remedies.ts";
import { escapeControls } from "../api/text.ts";
import { asTyped, listOf, wrap } from "./prose.ts";

/** A paragraph for each workload that has remedies, and one for all those that went without a search. */
export function adviceParagraphs(advice: Advice[]): string[][] {
  const isUntried = ({ remedies, triedAll }: Advice): boolean => remedies.length === 0 && !triedAll;
  const untried = advice.filter(isUntried).map(({ object }) => object);
  return [
    ...advice.filter((each) => !isUntried(each)).map(adviceLines),
    untried.length > 0 ? untriedLines(untried) : [],
  ];
}

function untriedLines(objects: string[]): string[] {
  const names = listOf(objects.map(asTyped), 3);
  return wrap(`Not every remedy for ${names} was tried: that would take too long here.`);
}

export function adviceLines({ object, missing, remedies, triedAll }: Advice): string[] {
  const name = asTyped(object);
  if (remedies.length === 0) return triedAll ? [] : untriedLines([object]);
  return [
    `Remedies for ${name}, each seen to work on a copy of the cluster:`,
    ...remedies.flatMap((remedy) => remedyLines(remedy, missing)),
    ...triedAll ? [] : ["  Others were not tried: that would take too long here."],
  ];
}

function remedyLines({ steps, fixes }: Remedy, missing: number): string[] {
  const summary = steps.map(({ summary }, i) =>
    i === 0 ? summary : summary[0].toLowerCase() + summary.slice(1)
  )
    .join(", and ");
  const extent = fixes < missing ? ` (fixes only ${fixes} of the ${missing} missing pods)` : "";
  return [...wrap(`${summary}${extent}.`, "  - "), ...steps.flatMap(howLines)].map(escapeControls);
}

/** Never wrapped, so that it can be pasted. */
function howLines({ command, podSpec }: Step): string[] {
  const how = command ?? (podSpec && `spec: ${JSON.stringify(podSpec)}`);
  return how ? [`      ${how}`] : [];
}
