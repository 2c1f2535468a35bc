/** `kubectl exec`, for the programs that people start in a pod to make load. */
import { ApiError } from "../../api/errors.ts";
import { formatSelector } from "../../api/matching/selectors.ts";
import { isKind } from "../../api/metadata.ts";
import { allContainers, containerStatusOf, isActive, isFinished, isReady } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { selectorOf } from "../../api/workloads.ts";
import { own } from "../../base/records.ts";
import { escapeControls } from "../../base/text.ts";
import { goDuration, timeOf } from "../../base/time.ts";
import { list } from "../../client/calls.ts";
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
    const { client, io, args, rest } = call;
    if (args.length === 0) throw new UsageError("pod, type/name or --filename must be specified");
    if (args.length > 1) {
      throw misuse(
        "exec",
        "exec [POD] [COMMAND] is not supported anymore. Use exec [POD] -- [COMMAND] instead",
      );
    }
    if (rest.length === 0) throw new UsageError("you must specify at least one command for the container");
    const pod = findPod(call);
    const { exitCode, stderr = "", running } = client.exec(pod, runningContainer(call, pod), rest);
    if (running) {
      const end = running.seconds
        ? `for ${goDuration(running.seconds)}`
        : "until it is killed or its container ends";
      notify(call, `podlab: ${running.name} keeps running in ${pod.metadata.name} ${end}`);
    }
    if (exitCode !== 0) io.err(escapeControls(`${stderr}command terminated with exit code ${exitCode}\n`));
    return exitCode;
  },
};

function notify({ io, flags }: Call, text: string): void {
  if (!flags.boolean("quiet")) io.err(`${escapeControls(text)}\n`);
}

/** A workload or a Service stands for its oldest pod, a Ready one if there is any. */
function findPod(call: Call): Pod {
  const [name] = call.args;
  const { objects: [object], errors } = findTargets(call, name.includes("/") ? [name] : ["pods", name]);
  if (errors.length > 0) throw errors[0];
  if (isKind(object, "Pod")) return object;
  const selector = selectorOf(object);
  const pods = selector
    ? list(call.client, "Pod", call.namespace, { labelSelector: formatSelector(selector) }).filter(isActive)
    : [];
  if (pods.length === 0) throw new UsageError(`${resourceName(object)} has no pod to run a command in`);
  const created = ({ metadata }: Pod): number => timeOf(metadata.creationTimestamp);
  pods.sort((a, b) =>
    created(a) - created(b) || Number(a.metadata.resourceVersion) - Number(b.metadata.resourceVersion)
  );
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
