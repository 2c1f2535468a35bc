/** `kubectl set resources` */
import { NOT_A_QUANTITY } from "../../api/decode/scalars.ts";
import { allContainers } from "../../api/pods.ts";
import { formatQuantity, parseQuantity } from "../../api/quantity.ts";
import type { ResourceList } from "../../api/types.ts";
import { PodlabError } from "../../base/errors.ts";
import { type Command, UsageError } from "../framework/command.ts";
import { ClientError } from "../framework/errors.ts";
import { changeTargets } from "../shared/writing.ts";
import { CONTAINERS_FLAG, editPodSpec, selectContainers, SET_FLAGS } from "./pod_spec.ts";

export const setResourcesCommand: Command = {
  name: "set resources",
  summary: "Change the requests and limits of a workload's containers",
  usage: "kubectl set resources TYPE/NAME [--requests cpu=100m,memory=64Mi] [--limits ...] [-c CONTAINER]",
  flags: [
    { name: "requests", type: "string", help: "as in cpu=100m,memory=64Mi" },
    { name: "limits", type: "string", help: "as in cpu=1,memory=128Mi" },
    CONTAINERS_FLAG,
    ...SET_FLAGS,
  ],
  run(call): number {
    const changes = (["limits", "requests"] as const).flatMap((field) => {
      const text = call.flags.string(field);
      return text ? [{ field, amounts: readAmounts(text) }] : [];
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

function readAmounts(text: string): ResourceList {
  return Object.fromEntries(
    text.split(",").map((pair) => {
      const [name, amount, ...more] = pair.split("=");
      if (amount === undefined || more.length > 0) {
        throw new UsageError(`Invalid argument syntax ${pair}, expected <resource>=<value>`);
      }
      try {
        return [name, formatQuantity(parseQuantity(amount))];
      } catch (error) {
        if (!(error instanceof PodlabError)) throw error;
        throw new ClientError(NOT_A_QUANTITY, [{ path: "", message: NOT_A_QUANTITY, hint: error.message }]);
      }
    }),
  );
}
