/** `kubectl set resources` */
import { allContainers } from "../../api/pods.ts";
import { type Command, flag, UsageError } from "../framework/command.ts";
import { readAmount } from "../shared/values.ts";
import { changeTargets } from "../shared/writing.ts";
import { CONTAINERS_FLAG, editPodSpec, selectContainers, SET_FLAGS } from "./pod_spec.ts";

export const setResourcesCommand: Command = {
  name: "set resources",
  summary: "Change the requests and limits of a workload's containers",
  usage: "kubectl set resources TYPE/NAME [--requests cpu=100m,memory=64Mi] [--limits ...] [-c CONTAINER]",
  flags: [
    flag.string("requests", "as in cpu=100m,memory=64Mi"),
    flag.string("limits", "as in cpu=1,memory=128Mi"),
    CONTAINERS_FLAG,
    ...SET_FLAGS,
  ],
  run(call): number {
    const changes = (["limits", "requests"] as const).flatMap((field) => {
      const text = call.flags.string(field);
      return text
        ? [{ field, amounts: Object.fromEntries(text.split(",").map((pair) => readAmount(pair))) }]
        : [];
    });
    if (changes.length === 0) {
      throw new UsageError(
        "you must specify an update to requests or limits (in the form of --requests/--limits)",
      );
    }
    return changeTargets(call, call.args, (object) =>
      editPodSpec(call, object, {
        noun: "resources",
        outcome: "resource requirements updated",
        apply(spec): void {
          const containers = selectContainers(call, allContainers(spec));
          if (containers.length === 0) {
            throw new UsageError(`unable to find container named ${call.flags.string("containers")}`);
          }
          for (const container of containers) {
            const resources = container.resources ??= {};
            for (const { field, amounts } of changes) resources[field] = { ...resources[field], ...amounts };
          }
        },
      }));
  },
};
