/** `kubectl rollout status`: moves the virtual clock until a rollout ends. */
import { MAX_SLEEP_SECONDS } from "../../api/request.ts";
import { revisionOf } from "../../api/revisions.ts";
import type { Change } from "../../api/types.ts";
import { addressOf, liveObject } from "../../client/calls.ts";
import {
  forecastRollout,
  isRollable,
  type Rollable,
  rolloutStatus,
  statusOf,
} from "../../client/rollouts.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { ClientError } from "../framework/errors.ts";
import { groupKindOf } from "../shared/targets.ts";
import { durationFlag } from "../shared/values.ts";
import { forEachWorkload, WORKLOAD_FLAGS } from "./workloads.ts";

export const rolloutStatusCommand: Command = {
  name: "rollout status",
  summary: "Let virtual time pass until a rollout ends",
  usage: "kubectl rollout status TYPE/NAME [--timeout 5m]",
  flags: [
    ...WORKLOAD_FLAGS,
    flag.boolean("watch", "wait for the end; true unless given", "w"),
    flag.string("timeout", "how long to wait before giving up; no limit unless given"),
    flag.string("revision", "fail unless a Deployment is at this revision"),
  ],
  run(call): number {
    const timeout = durationFlag(call.flags, "timeout", "rollout status") ?? 0;
    return forEachWorkload(call, (object) => {
      if (!isRollable(object)) {
        throw new UsageError(`no status viewer has been implemented for ${groupKindOf(object)}`);
      }
      follow(call, object, timeout);
    });
  },
};

function follow(call: Call, workload: Rollable, timeout: number): void {
  const { client, flags, io } = call;
  const [pinned, running] = [flags.integer("revision") ?? 0, revisionOf(workload)];
  if (workload.kind === "Deployment" && pinned > 0 && pinned !== running) {
    throw new UsageError(`desired revision (${pinned}) is different from the running revision (${running})`);
  }
  let status = rolloutStatus(client, workload);
  const hasEnded = (): boolean => status.done || status.isError === true;
  if (!status.isError) io.out(`${status.message}\n`);
  if (!hasEnded() && flags.boolean("watch", true)) {
    const onChange = ({ after }: Change): void => {
      if (hasEnded() || !after) return;
      status = statusOf(after as Rollable);
      if (!status.isError) io.out(`${status.message}\n`);
    };
    const seconds = timeout || forecastRollout(client, workload);
    const stop = client.request({ verb: "watch", ...addressOf(workload), options: { onChange } });
    try {
      client.wait(Math.min(seconds, MAX_SLEEP_SECONDS), hasEnded);
    } finally {
      stop();
    }
    if (!hasEnded()) {
      if (timeout) throw stuck(call, workload, "timed out waiting for the condition");
      throw stuck(call, workload, "the rollout would never finish, so Podlab stopped waiting");
    }
  }
  if (status.isError) {
    throw status.done ? new UsageError(status.message) : stuck(call, workload, status.message);
  }
}

function stuck({ client, hints }: Call, workload: Rollable, message: string): ClientError {
  const { name, namespace } = workload.metadata;
  const subject = `${workload.kind.toLowerCase()}/${name}${
    namespace === "default" ? "" : ` -n ${namespace}`
  }`;
  const notes = [
    ...hints?.rollout(liveObject(client, workload) ?? workload) ?? [],
    `To see what holds its pods back: podlab why ${subject}`,
  ];
  return new ClientError(message, notes.map((hint) => ({ path: "", message, hint })));
}
