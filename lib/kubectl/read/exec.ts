/** `kubectl exec`, for the commands that Podlab knows. */
import { ApiError } from "../../api/errors.ts";
import { containerStatusOf, isFinished } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { goDuration } from "../../base/time.ts";
import { find } from "../../client/calls.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { misuse } from "../shared/writing.ts";
import { chosenContainer, findPod, notify } from "./containers.ts";

/** 128, plus 9 for SIGKILL. */
const KILLED = 137;

export const execCommand: Command = {
  name: "exec",
  summary: "Run stress, yes, sha256sum /dev/zero, dd, pkill, echo, touch, rm or test, or cat a cgroup file",
  usage: "kubectl exec POD [-c CONTAINER] -- COMMAND [ARGS...]",
  flags: [
    flag.string("container", "the container (default: the first)", "c"),
    flag.boolean("stdin", "has no effect", "i"),
    flag.boolean("tty", "has no effect", "t"),
    flag.boolean("quiet", "print no notices", "q"),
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
    const container = runningContainer(call, pod);
    const { stdout, stderr, running, ...result } = client.exec(pod, container, rest);
    io.out(stdout);
    io.err(stderr);
    const exitCode = running && hasDied(call, pod, container) ? KILLED : result.exitCode;
    if (running && exitCode === 0) {
      const end = running.seconds
        ? `for ${goDuration(running.seconds)}`
        : "until it is killed or its container ends";
      notify(call, `podlab: ${running.name} keeps running in ${pod.metadata.name} ${end}`);
    }
    if (exitCode !== 0) io.err(`command terminated with exit code ${exitCode}\n`);
    return exitCode;
  },
};

/** A command that takes too much memory ends its container at once, and itself with it. */
function hasDied({ client }: Call, pod: Pod, container: string): boolean {
  client.wait();
  const later = find(client, "Pod", pod.metadata.namespace, pod.metadata.name);
  const status = later && containerStatusOf(later, container);
  return !status?.state?.running || status.restartCount !== containerStatusOf(pod, container)!.restartCount;
}

function runningContainer(call: Call, pod: Pod): string {
  const { metadata, spec, status } = pod;
  if (isFinished(pod)) {
    throw new UsageError(
      `cannot exec into a container in a completed pod; current phase is ${status!.phase}`,
    );
  }
  const name = chosenContainer(call, pod);
  if (!spec.nodeName) throw new ApiError("BadRequest", `pod ${metadata.name} does not have a host assigned`);
  if (containerStatusOf(pod, name)?.state?.running) return name;
  throw new UsageError(
    `Internal error occurred: unable to upgrade connection: container not found ("${name}")`,
  );
}
