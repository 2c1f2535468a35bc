/** What binds, in words. */
import type { Limit } from "../../advice/size/limits.ts";
import { sum } from "../../base/numbers.ts";
import { groupBy } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { asTyped, listOf, wrap } from "../prose.ts";

const MOST_SHOWN = 5;

const NAMES = new Map([
  ["cpu", "CPU"],
  ["pods", "the number of pods on a node"],
  ["spread", "a spread constraint"],
  ["zone", "a rule about zones"],
  ["host port", "a host port"],
  ["selector", "a node selector"],
  ["taint", "a taint"],
  ["volume", "a volume"],
  ["device", "a device"],
  ["budget", "a disruption budget"],
  ["surge", "a rollout's surge"],
  ["quota", "a quota"],
  ["admission", "an admission rule"],
  ["failover", "a pod that is not replaced"],
  ["min-ready", "the threshold of --min-ready"],
  ["nodes", "a missing node"],
  ["strict", "a warning under --strict"],
  ["other", "an error"],
]);

function nameOf({ binds }: Limit): string {
  return NAMES.get(binds) ?? binds;
}

/** `CPU and a rollout's surge` */
export function limitNames(limits: Limit[]): string {
  return listOf([...new Set(limits.map(nameOf))]);
}

/** An entry for each kind of limit under each what-if, with the first of its messages. */
export function limitLines(limits: Limit[]): string[] {
  const groups = [...groupBy(limits, ({ binds, whatIf }) => `${binds} ${whatIf}`).values()];
  return [
    ...groups.slice(0, MOST_SHOWN).flatMap((group) => {
      const [{ whatIf, message }] = group;
      const owners = listOf([
        ...new Set(group.flatMap(({ workloads }) => workloads.map(({ object }) => asTyped(object)))),
      ]);
      const pods = sum(group, ({ pods }) => pods);
      const whom = [pods > 0 && plural(pods, "pod"), owners].filter(Boolean).join(" of ");
      const headline = `${whatIf ? `with ${whatIf}, ` : ""}${nameOf(group[0])}${whom && ` stops ${whom}`}`;
      return [...wrap(headline, "  ", "    "), ...wrap(message, "    ")];
    }),
    ...groups.length > MOST_SHOWN ? ["  -o json lists them all"] : [],
  ];
}
