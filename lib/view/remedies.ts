/** Proven remedies, as text. */
import type { Step } from "../advice/remedies/change.ts";
import type { Advice, Remedy } from "../advice/remedies/remedies.ts";
import { escapeControls } from "../api/text.ts";
import { asTyped, wrap } from "./prose.ts";

export function adviceLines({ object, missing, remedies, triedAll }: Advice): string[] {
  const name = asTyped(object);
  if (remedies.length === 0) {
    return triedAll ? [] : wrap(`Not every remedy for ${name} was tried: that would take too long here.`);
  }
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
