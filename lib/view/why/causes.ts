/** The rules behind a refusal or a wait, and where they stand. */
import type { Cause } from "../../advice/causes/causes.ts";
import { formatPosition } from "../../base/errors.ts";
import { andMore, wrap } from "../prose.ts";

const MOST_PLACES = 6;

/** A place is never wrapped, and starts with its file and line, so that an editor can follow it. */
export function ruleLines(causes: Cause[] | undefined, indent: string): string[] {
  return (causes ?? []).flatMap(({ text, places, remedy }) => [
    ...wrap(text, `${indent}rule: `, `${indent}  `),
    ...[
      ...places.slice(0, MOST_PLACES).map(({ kind, name, path, ...position }) =>
        [formatPosition(position), `${kind.toLowerCase()}/${name}`, path].filter(Boolean).join(": ")
      ),
      ...andMore(places.length - MOST_PLACES, "place"),
    ].map((line) => `${indent}    ${line}`),
    ...remedy ? wrap(remedy, `${indent}remedy: `, `${indent}  `) : [],
  ]);
}
