/** `kubectl set image` */
import { allContainers } from "../../api/pods.ts";
import { type Command, UsageError } from "../framework/command.ts";
import { ErrorList } from "../framework/errors.ts";
import { changeTargets, requireTargets, splitChanges, splitPair } from "../shared/writing.ts";
import { editPodSpec, SET_FLAGS } from "./pod_spec.ts";

export const setImageCommand: Command = {
  name: "set image",
  summary: "Change the images of a workload's containers",
  usage: "kubectl set image TYPE/NAME CONTAINER=IMAGE...",
  flags: SET_FLAGS,
  run(call): number {
    const [targets, changes] = splitChanges(call.args, "image", (arg) => arg.indexOf("=") > 0);
    const images = new Map(changes.map((change) => splitPair(change)!));
    requireTargets(call, targets);
    if (images.size === 0) throw new UsageError("at least one image update is required");
    if (images.size > 1 && images.has("*")) {
      throw new UsageError(
        "all containers are already specified by *, but saw more than one container_name=container_image pairs",
      );
    }
    return changeTargets(call, targets, (object) => {
      const faults: string[] = [];
      editPodSpec(call, object, {
        noun: "image",
        outcome: "image updated",
        apply(spec): void {
          for (const [name, image] of images) {
            const named = allContainers(spec).filter((container) => name === "*" || container.name === name);
            if (named.length === 0) faults.push(`unable to find container named ${JSON.stringify(name)}`);
            for (const container of named) container.image = image;
          }
        },
      });
      if (faults.length > 0) throw new ErrorList(faults);
    });
  },
};
