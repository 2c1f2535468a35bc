/** The report's two lists. Anything adds to them through `assumed` and `notSimulated` of the world. */
import { groupsOf } from "../../base/records.ts";
import { topOwnerOf } from "../../world/workloads.ts";
import { type Caveat, currentVersion } from "../../world/world.ts";
import type { KubeObject } from "../../api/types.ts";
import { type Finding, positionIn } from "../findings.ts";
import type { Intake } from "../intake/state.ts";
import { labelOf } from "../survey.ts";

/** `file` and `line` are the object's own, or for one that is absent, those of its first use. */
export type CaveatRow = Pick<Finding, "object" | "namespace" | "message" | "file" | "line">;

export type Caveats = Record<Caveat["list"], CaveatRow[]>;

/** All that was said so far, in the cluster and in its forks. */
export function caveatsOf(intake: Intake): Caveats {
  const lists = groupsOf(intake.world.hooks.caveats?.values() ?? [], ({ list }) => list);
  const rows = (caveats: Caveat[] = []): CaveatRow[] => caveats.map((caveat) => rowOf(intake, caveat));
  return { assumed: rows(lists.assumed), notSimulated: rows(lists.notSimulated) };
}

/** So that a program that reads only `findings` sees them too. */
export function asWarnings({ assumed, notSimulated }: Caveats): Finding[] {
  const as = (rule: Finding["rule"], opening: string) => (row: CaveatRow): Finding => ({
    severity: "warning",
    ...row,
    rule,
    message: `${opening}: ${row.message}`,
  });
  return [
    ...assumed.map(as("assumed", "assumed")),
    ...notSimulated.map(as("not-simulated", "not simulated")),
  ];
}

function rowOf(intake: Intake, { subject, message, object, path, position }: Caveat): CaveatRow {
  const { kind, metadata: { name, namespace } } = subject;
  const whole = "apiVersion" in subject ? subject as KubeObject : undefined;
  const place = object ?? whole;
  return {
    object: whole ? labelOf(whole) : `${kind}/${name}`,
    namespace,
    message,
    ...position,
    ...place && positionOf(intake, place, path),
  };
}

/** What a controller made stands in no file, but its owner does. */
function positionOf({ world, sources }: Intake, object: KubeObject, path?: string): Partial<CaveatRow> {
  const sourceOf = (each?: KubeObject) => sources.get(each?.metadata.uid ?? "")?.document;
  const own = sourceOf(object) ?? sourceOf(currentVersion(world, object));
  const document = own ?? sourceOf(topOwnerOf(world, object));
  return document ? positionIn(document, own && path) : {};
}
