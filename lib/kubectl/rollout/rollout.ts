/** `kubectl rollout` */
import { inGroup } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { isPaused, isRollable, restartRollout } from "../../client/rollouts.ts";
import { type Command, UsageError } from "../framework/command.ts";
import { OUTPUT_FLAGS } from "../shared/output.ts";
import { report, save, writeOptions } from "../shared/writing.ts";
import { rolloutHistoryCommand, rolloutUndoCommand } from "./history.ts";
import { rolloutStatusCommand } from "./status.ts";
import { forEachWorkload, WORKLOAD_FLAGS } from "./workloads.ts";

function refusal(object: KubeObject, why: string): UsageError {
  const { plural, group } = kindOf(object);
  return new UsageError(`${inGroup(plural, group)} "${object.metadata.name}" ${why}`);
}

const restartCommand: Command = {
  name: "rollout restart",
  summary: "Replace every pod of a workload",
  usage: "kubectl rollout restart TYPE/NAME",
  flags: [...WORKLOAD_FLAGS, ...OUTPUT_FLAGS],
  run: (call) =>
    forEachWorkload(call, (object) => {
      if (!isRollable(object)) throw refusal(object, "restarting is not supported");
      if (isPaused(object)) {
        throw refusal(object, "can't restart paused deployment (run rollout resume first)");
      }
      report(call, restartRollout(call.client, object, writeOptions(call)), "restarted");
    }),
};

function pausingCommand(verb: "pause" | "resume", summary: string): Command {
  const paused = verb === "pause";
  return {
    name: `rollout ${verb}`,
    summary,
    usage: `kubectl rollout ${verb} deployment/NAME`,
    flags: [...WORKLOAD_FLAGS, ...OUTPUT_FLAGS],
    run: (call) =>
      forEachWorkload(call, (object) => {
        if (!isKind(object, "Deployment")) {
          throw refusal(object, `${paused ? "pausing" : "resuming"} is not supported`);
        }
        if (isPaused(object) === paused) {
          throw refusal(object, paused ? "is already paused" : "is not paused");
        }
        report(call, save(call, object, { ...object, spec: { ...object.spec, paused } }), `${verb}d`);
      }),
  };
}

export const rolloutCommands: Command[] = [
  rolloutStatusCommand,
  restartCommand,
  rolloutUndoCommand,
  rolloutHistoryCommand,
  pausingCommand("pause", "Keep a Deployment from rolling out changes to its template"),
  pausingCommand("resume", "Let a paused Deployment roll out again"),
];
