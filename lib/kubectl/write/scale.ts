/** `kubectl scale` */
import { ApiError } from "../../api/errors.ts";
import type { KubeObject } from "../../api/types.ts";
import { isScalable } from "../../api/workloads.ts";
import { type Call, type Command, UsageError } from "../framework/command.ts";
import { findTargets } from "../shared/targets.ts";
import { changeTargets, report, requireFlags, save, targetFlags, WRITE_FLAGS } from "../shared/writing.ts";

export const scaleCommand: Command = {
  name: "scale",
  summary: "Set how many replicas a workload has",
  usage: "kubectl scale TYPE NAME --replicas=COUNT",
  flags: [
    { name: "replicas", type: "string", help: "the new count" },
    { name: "current-replicas", type: "string", help: "fail unless this is the count now" },
    { name: "resource-version", type: "string", help: "fail unless the object is at this version" },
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
    return changeTargets(call, call.args, (object) => report(call, scale(call, object, replicas), "scaled"));
  },
};

function scale(call: Call, object: KubeObject, replicas: number): KubeObject {
  if (!isScalable(object)) {
    const message = "the server could not find the requested resource";
    throw new ApiError("NotFound", message, [{
      path: "",
      message,
      hint: `a ${object.kind} has no replicas to scale`,
    }]);
  }
  const { spec } = object;
  const count = call.flags.integer("current-replicas") ?? -1;
  if (count !== -1 && count !== spec.replicas) {
    throw new UsageError(`Expected replicas to be ${count}, was ${spec.replicas}`);
  }
  const [version, actual] = [call.flags.string("resource-version"), object.metadata.resourceVersion];
  if (version && version !== actual) {
    throw new UsageError(`Expected resource version to be ${version}, was ${actual}`);
  }
  return save(call, { ...object, spec: { ...spec, replicas } });
}
