/** Goes through a check's input for what has to be assumed, and for what is not simulated. */
import { conditionOf, controllerOf } from "../../api/metadata.ts";
import type { KubeObject, ReplicaSet } from "../../api/types.ts";
import { groupsOf } from "../../base/records.ts";
import { isDumped } from "../../cluster/dump/read.ts";
import { notSimulated } from "../../world/caveats.ts";
import { asDumped } from "../../world/restored.ts";
import { fieldIn, type Finding, positionIn, writtenPath } from "../findings.ts";
import type { Intake } from "../intake/state.ts";
import { unmodelledIn } from "../intake/unmodelled.ts";
import { labelOf } from "../survey.ts";
import { nameCustomResource } from "./custom_resources.ts";
import { assumeNeeds, missingKeys } from "./needs.ts";
import { nameWebhooks } from "./webhooks.ts";

const SCHEDULER = { kind: "KubeSchedulerConfiguration", metadata: { name: "scheduler" } };

/** Adds to the two lists, and gives the errors that it comes across. */
export function reviewInput(intake: Intake): Finding[] {
  const { world, sources } = intake;
  const sourceOf = ({ metadata }: KubeObject) => sources.get(metadata.uid!)!.document;
  const objects = authored(intake);
  // What a dump's objects need was there, and what their operators made is in the dump.
  const { applied = [], dumped = [] } = groupsOf(
    objects,
    (each) => isDumped(sourceOf(each).value) ? "dumped" : "applied",
  );
  for (const object of applied) {
    assumeNeeds(world, object);
    if (!intake.ruled?.has(sourceOf(object).value)) nameCustomResource(world, object);
  }
  // Unless the dump shows that their pods were being refused.
  for (const object of dumped) {
    if (conditionOf(object as ReplicaSet, "ReplicaFailure")) assumeNeeds(world, object);
  }
  nameWebhooks(world, applied, dumped);
  for (const object of objects) {
    for (const { path, message } of unmodelledIn(object, world.config.scheduler)) {
      notSimulated(world, object, message, { path });
    }
  }
  for (const { type, message, file, line } of world.config.scheduler.remarks) {
    if (type === "notSimulated") notSimulated(world, SCHEDULER, message, { position: { file, line } });
  }
  return applied.flatMap((object) =>
    missingKeys(world, object).map(({ path, message, hint }): Finding => ({
      severity: "error",
      object: labelOf(object),
      namespace: object.metadata.namespace,
      rule: "missing-key",
      ...fieldIn(sourceOf(object), path),
      message: `${writtenPath(sourceOf(object), path)}: ${message}`,
      hint,
      ...positionIn(sourceOf(object), path),
    }))
  );
}

/** The objects that someone wrote: a dumped pod or ReplicaSet would only repeat its owner's faults. */
export function authored({ world, sources }: Intake): KubeObject[] {
  return [...sources.values()].map(({ object }) => object).filter((object) =>
    !asDumped(world, object) || !sources.has(controllerOf(object)?.uid ?? "")
  );
}
