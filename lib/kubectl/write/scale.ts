/** `kubectl scale` */
import type { KubeObject } from "../../api/types.ts";
import { asFields } from "../../base/records.ts";
import { addressOf, patch } from "../../client/calls.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { findTargets } from "../shared/targets.ts";
import {
  changeTargets,
  dryRunOf,
  report,
  requireFlags,
  targetFlags,
  WRITE_FLAGS,
  writeOptions,
} from "../shared/writing.ts";

export const scaleCommand: Command = {
  name: "scale",
  summary: "Set how many replicas a workload has",
  usage: "kubectl scale TYPE NAME --replicas=COUNT",
  flags: [
    flag.string("replicas", "the new count"),
    flag.string("current-replicas", "fail unless this is the count now"),
    flag.string("resource-version", "fail unless the object is at this version"),
    ...targetFlags("filename", "recursive", "selector", "all"),
    ...WRITE_FLAGS,
  ],
  run(call): number {
    requireFlags(call, "replicas");
    const replicas = call.flags.integer("replicas")!;
    if (replicas < 0) {
      throw new UsageError(
        "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0",
      );
    }
    const { objects, errors } = findTargets(call, call.args);
    if (objects.length === 0) {
      throw new UsageError(["no objects passed to scale", ...errors.map(({ message }) => message)].join(" "));
    }
    return changeTargets(call, call.args, (object) => {
      scale(call, object, replicas);
      // kubectl prints the object as it found it.
      report(call, object, "scaled");
    });
  },
};

function scale(call: Call, object: KubeObject, replicas: number): void {
  const { client } = call;
  const current = client.request({ verb: "get", ...addressOf(object), subresource: "scale" });
  const was = asFields(current.spec).replicas ?? 0;
  const count = call.flags.integer("current-replicas") ?? -1;
  if (count !== -1 && count !== was) {
    throw new UsageError(`Expected replicas to be ${count}, was ${was}`);
  }
  const [version, actual] = [call.flags.string("resource-version"), object.metadata.resourceVersion];
  if (version && version !== actual) {
    throw new UsageError(`Expected resource version to be ${version}, was ${actual}`);
  }
  if (dryRunOf(call) === "client") return;
  patch(client, object, { spec: { replicas } }, { ...writeOptions(call), subresource: "scale" });
}
