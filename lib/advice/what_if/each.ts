/** The flags that stand for one failure after another, each from the same start. */
import { ZONE_LABEL } from "../../api/well_known.ts";
import { InputError } from "../../base/errors.ts";
import { compareNumbered, plural, someOf } from "../../base/text.ts";
import type { World } from "../../world/world.ts";
import { failNodes } from "./fail.ts";
import { type Question, zoneOf } from "./question.ts";
import type { Trial } from "./trial.ts";

export function zonesOf({ store }: World): string[] {
  return [...new Set(store.list("Node").flatMap((node) => zoneOf(node) ?? []))].sort(compareNumbered);
}

/** A question for each zone or node, or else the question itself. */
export function spelledOut(world: World, question: Question): Question[] {
  if (question.type !== "fail-each-zone" && question.type !== "fail-each") return [question];
  const isZonal = question.type === "fail-each-zone";
  const targets = isZonal
    ? zonesOf(world)
    : world.store.list("Node").map(({ metadata }) => metadata.name).sort(compareNumbered);
  if (targets.length > 0) return targets.map((target) => ({ ...question, target }));
  throw new InputError(
    isZonal
      ? `--fail-each-zone: no node has the label ${ZONE_LABEL}, which --zones 3 would give them`
      : "--fail-each: the cluster has no nodes",
  );
}

export function failZone(trial: Trial, nodes: string[]): void {
  const { world } = trial;
  const zones = zonesOf(world);
  const zoneless = world.store.list("Node").filter((node) => !zoneOf(node)).map(({ metadata }) =>
    metadata.name
  );
  const cluster = { object: "", namespace: "" };
  if (zones.length === 1) {
    const message = `${zones[0]} is the cluster's only zone, so there is no other to survive in`;
    trial.stuck.push({ type: "zone", ...cluster, pods: [], message });
  }
  if (zoneless.length > 0) {
    const message = `${plural(zoneless.length, "node has", "nodes have")} no label ${ZONE_LABEL}, ` +
      `so no zone's loss includes ${someOf(zoneless.sort(compareNumbered))}`;
    trial.warnings.push({ ...cluster, message });
  }
  failNodes(trial, nodes);
}
