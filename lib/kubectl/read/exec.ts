/** `kubectl exec`, for the programs that people start in a pod to make load. */
import { ApiError } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import { allContainers, containerStatusOf, isActive, isFinished, isReady } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { selectorOf } from "../../api/workloads.ts";
import { own } from "../../base/records.ts";
import { escapeControls } from "../../base/text.ts";
import { goDuration } from "../../base/time.ts";
import { podsMatching } from "../../world/lookups.ts";
import { endProcesses, machineOf, startProcess } from "../../world/metrics/demand.ts";
import { plainCommand, readProgram } from "../../world/metrics/programs.ts";
import { type Call, type Command, UsageError } from "../framework/command.ts";
import { findTargets, resourceName } from "../shared/targets.ts";
import { misuse } from "../shared/writing.ts";

export const execCommand: Command = {
  name: "exec",
  summary: "Start a load in a container with sha256sum /dev/zero, yes or stress, or end it with pkill",
  usage: "kubectl exec POD [-c CONTAINER] -- COMMAND [ARGS...]",
  flags: [
    { name: "container", short: "c", type: "string", help: "the container (default: the first)" },
    { name: "stdin", short: "i", type: "boolean", help: "has no effect" },
    { name: "tty", short: "t", type: "boolean", help: "has no effect" },
    { name: "quiet", short: "q", type: "boolean", help: "print no notices" },
  ],
  run(call): number {
    const { world, args, rest } = call;
    if (args.length === 0) throw new UsageError("pod, type/name or --filename must be specified");
    if (args.length > 1) {
      throw misuse(
        "exec",
        "exec [POD] [COMMAND] is not supported anymore. Use exec [POD] -- [COMMAND] instead",
      );
    }
    if (rest.length === 0) throw new UsageError("you must specify at least one command for the container");
    const pod = findPod(call);
    const container = runningContainer(call, pod);
    const words = plainCommand(rest);
    if (words[0] === "pkill" || words[0] === "killall") return kill(call, pod, container, words);

    const program = readProgram(words, machineOf(world, pod));
    if (program === undefined) {
      throw new UsageError(
        `Podlab runs no programs, so it cannot run ${JSON.stringify(words.join(" ").slice(0, 60))}. ` +
          'It knows the load that "sha256sum /dev/zero", "yes" and "stress" make, and "pkill" ends it.',
      );
    }
    startProcess(world, pod, container, program);
    const end = program.seconds
      ? `for ${goDuration(program.seconds)}`
      : "until it is killed or its container ends";
    notify(call, `podlab: ${program.name} keeps running in ${pod.metadata.name} ${end}`);
    return 0;
  },
};

function notify({ io, flags }: Call, text: string): void {
  if (!flags.boolean("quiet")) io.err(`${escapeControls(text)}\n`);
}

/** A workload or a Service stands for one of its pods, a Ready one if there is any. */
function findPod(call: Call): Pod {
  const [name] = call.args;
  const { objects: [object], errors } = findTargets(call, name.includes("/") ? [name] : ["pods", name]);
  if (errors.length > 0) throw errors[0];
  if (isKind(object, "Pod")) return object;
  const selector = selectorOf(object);
  const pods = selector ? podsMatching(call.world, call.namespace, selector).filter(isActive) : [];
  if (pods.length === 0) throw new UsageError(`${resourceName(object)} has no pod to run a command in`);
  return pods.find(isReady) ?? pods[0];
}

function runningContainer(call: Call, pod: Pod): string {
  const { metadata, spec, status } = pod;
  if (isFinished(pod)) {
    throw new UsageError(
      `cannot exec into a container in a completed pod; current phase is ${status!.phase}`,
    );
  }
  const name = call.flags.string("container") || defaultContainer(call, pod);
  if (!allContainers(spec).some((container) => container.name === name)) {
    throw new ApiError("BadRequest", `container ${name} is not valid for pod ${metadata.name}`);
  }
  if (!spec.nodeName) throw new ApiError("BadRequest", `pod ${metadata.name} does not have a host assigned`);
  if (containerStatusOf(pod, name)?.state?.running) return name;
  throw new UsageError(
    `Internal error occurred: unable to upgrade connection: container not found ("${name}")`,
  );
}

function defaultContainer(call: Call, { metadata, spec }: Pod): string {
  const annotated = own(metadata.annotations, "kubectl.kubernetes.io/default-container");
  if (allContainers(spec).some(({ name }) => name === annotated)) return annotated!;
  const names = [
    ...spec.containers.map(({ name }) => name),
    ...spec.initContainers?.map(({ name }) => `${name} (init)`) ?? [],
  ];
  if (names.length > 1) notify(call, `Defaulted container "${names[0]}" out of: ${names.join(", ")}`);
  return names[0];
}

/** pkill takes any part of a name, and killall the whole. */
function kill({ world, io }: Call, pod: Pod, container: string, [killer, ...args]: string[]): number {
  const names = args.filter((arg) => !/^-(f|x|2|9|15|(SIG)?(INT|KILL|TERM))$/.test(arg));
  if (names.length === 0 || names.some((name) => name.startsWith("-"))) {
    throw new UsageError(`Podlab supports only "${killer} [-9] NAME"`);
  }
  const matches = (name: string): boolean =>
    names.some((given) => killer === "pkill" && !args.includes("-x") ? name.includes(given) : name === given);
  if (endProcesses(world, pod, container, matches)) return 0;
  if (killer === "killall") {
    io.err(escapeControls(names.map((name) => `${name}: no process found\n`).join("")));
  }
  io.err("command terminated with exit code 1\n");
  return 1;
}
