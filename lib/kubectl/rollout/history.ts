/** `kubectl rollout history` and `kubectl rollout undo` */
import type { PodTemplate } from "../../api/types.ts";
import { equal } from "../../base/records.ts";
import { patch } from "../../client/calls.ts";
import { historyOf, type PastRevision, rolledBack } from "../../client/rollout_history.ts";
import { isPaused, isRollable, type Rollable } from "../../client/rollouts.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { layOut, unaligned } from "../print/describe/layout.ts";
import { templateLines } from "../print/describe/pods.ts";
import { groupKindOf, resourceName } from "../shared/targets.ts";
import { dryRunOf, report, WRITE_FLAGS, writeOptions } from "../shared/writing.ts";
import { forEachWorkload, WORKLOAD_FLAGS } from "./workloads.ts";

const CHANGE_CAUSE = "kubernetes.io/change-cause";

export const rolloutHistoryCommand: Command = {
  name: "rollout history",
  summary: "List a workload's revisions, or show one",
  usage: "kubectl rollout history TYPE/NAME [--revision N]",
  flags: [...WORKLOAD_FLAGS, flag.string("revision", "show this revision's template")],
  run(call): number {
    const number = call.flags.integer("revision") ?? 0;
    if (number < 0) throw new UsageError(`revision must be a positive integer: ${number}`);
    return forEachWorkload(call, (object) => {
      if (!isRollable(object)) {
        throw new UsageError(`no history viewer has been implemented for "${groupKindOf(object)}"`);
      }
      const text = describeHistory(object, historyOf(call.client, object), number);
      call.io.out(`${resourceName(object)} ${number > 0 ? `with revision #${number}` : ""}\n${text}\n`);
    }, { quiet: true });
  },
};

function describeHistory({ kind }: Rollable, history: PastRevision[], wanted: number): string {
  if (history.length === 0) return "No rollout history found.";
  if (wanted === 0) {
    return layOut([
      "REVISION\tCHANGE-CAUSE",
      history.map(({ number, annotations }) => `${number}\t${annotations[CHANGE_CAUSE] || "<none>"}`),
    ]);
  }
  const revision = history.find(({ number }) => number === wanted);
  if (!revision) throw new UsageError("unable to find the specified revision");
  const { template, annotations: { [CHANGE_CAUSE]: cause } } = revision;
  if (!cause || kind !== "Deployment") return describeTemplate(template);
  const annotations = { ...template.metadata?.annotations, [CHANGE_CAUSE]: cause };
  return describeTemplate({ ...template, metadata: { ...template.metadata, annotations } });
}

function describeTemplate(template: PodTemplate): string {
  return unaligned(templateLines(template));
}

export const rolloutUndoCommand: Command = {
  name: "rollout undo",
  summary: "Go back to an earlier template",
  usage: "kubectl rollout undo TYPE/NAME [--to-revision N]",
  flags: [
    ...WORKLOAD_FLAGS,
    ...WRITE_FLAGS,
    flag.string("to-revision", "the revision to go back to; the one before the last unless given"),
  ],
  run: (call) =>
    forEachWorkload(call, (object) => {
      if (!isRollable(object)) {
        throw new UsageError(`no rollbacker has been implemented for "${groupKindOf(object)}"`);
      }
      report(call, object, undo(call, object, call.flags.integer("to-revision") ?? 0));
    }, { quiet: true }),
};

/** Returns the outcome, in kubectl's words. */
function undo(call: Call, workload: Rollable, wanted: number): string {
  const history = historyOf(call.client, workload);
  const revision = wanted === 0 ? history.at(-2) : history.find(({ number }) => number === wanted);
  const isDeployment = workload.kind === "Deployment";
  if (!revision) {
    if (wanted !== 0) throw new UsageError(`unable to find specified revision ${wanted} in history`);
    throw new UsageError(
      isDeployment
        ? `no rollout history found for deployment "${workload.metadata.name}"`
        : "no last revision to roll back to",
    );
  }
  if (dryRunOf(call) === "client") {
    return `${isDeployment ? "" : "will roll back to "}${describeTemplate(revision.template)}`;
  }
  if (isPaused(workload)) {
    throw new UsageError(
      "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again",
    );
  }
  const restored = rolledBack(workload, revision);
  if (equal(restored.spec.template, workload.spec.template)) {
    return `skipped rollback (current template already matches revision ${wanted})`;
  }
  // A merge would mix the two templates' lists, so the old one replaces the new one whole.
  const steps = [
    { op: "replace", path: "/spec/template", value: restored.spec.template },
    ...isDeployment
      ? [{ op: "add", path: "/metadata/annotations", value: restored.metadata.annotations }]
      : [],
  ];
  patch(call.client, workload, steps, { ...writeOptions(call), patchType: "json" });
  return "rolled back";
}
