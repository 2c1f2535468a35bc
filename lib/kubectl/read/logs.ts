/** `kubectl logs`, for what the commands that Podlab knows have printed. */
import { allContainers } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { linesOf } from "../../base/text.ts";
import { list } from "../../client/calls.ts";
import { readLog } from "../../client/logs.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { chosenContainer, findPod } from "./containers.ts";

/** What a selector shows of each pod, unless `--tail` says otherwise. */
const SELECTOR_TAIL = 10;

export const logsCommand: Command = {
  name: "logs",
  summary: "Print what a container's command has printed, as far as Podlab knows the command",
  usage: "kubectl logs (POD | TYPE/NAME | -l SELECTOR) [-c CONTAINER] [-p]",
  flags: [
    flag.string("container", "the container (default: the first)", "c"),
    flag.boolean("all-containers", "every container, init containers first"),
    flag.boolean("previous", "the run before the latest restart", "p"),
    flag.string("selector", "the pods with these labels", "l"),
    flag.string("tail", "only so many of the last lines"),
  ],
  run(call): number {
    const { args: [name, container], flags, client, namespace } = call;
    const labelSelector = flags.string("selector");
    if (!name && !labelSelector) {
      throw new UsageError(
        "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\nPOD or TYPE/NAME is a required argument for the logs command",
      );
    }
    const pods = name ? [findPod(call)] : list(client, "Pod", namespace, { labelSelector });
    if (pods.length === 0) call.io.err(`No resources found in ${namespace} namespace.\n`);
    for (const pod of pods) {
      const names = flags.boolean("all-containers")
        ? allContainers(pod.spec).map((each) => each.name)
        : [chosenContainer(call, pod, container)];
      for (const each of names) {
        printLog(call, pod, each, flags.integer("tail") ?? (name ? -1 : SELECTOR_TAIL));
      }
    }
    return 0;
  },
};

function printLog({ client, flags, io }: Call, pod: Pod, container: string, tail: number): void {
  if (!pod.spec.nodeName) return;
  const { text, isWhole } = readLog(client, pod, container, flags.boolean("previous"));
  const lines = linesOf(text);
  io.out(lines.slice(tail < 0 ? 0 : Math.max(0, lines.length - tail)).join(""));
  if (!isWhole) io.err(`podlab: ${container} may print more than this, since Podlab runs no image\n`);
}
