/** The `kubectl` of a script. */
import type { Command, Io, Session } from "../command.ts";
import { dispatch } from "../dispatch.ts";
import { applyCommand } from "./apply.ts";
import { cordonCommand, uncordonCommand } from "./cordon.ts";
import { createCommand } from "./create.ts";
import { deleteCommand } from "./delete.ts";
import { describeCommand } from "./describe.ts";
import { drainCommand } from "./drain.ts";
import { eventsCommand } from "./events.ts";
import { execCommand } from "./exec.ts";
import { explainCommand } from "./explain.ts";
import { autoscaleCommand } from "./generators/autoscale.ts";
import { configMap, secret } from "./generators/data.ts";
import { generatorCommand } from "./generators/generator.ts";
import { disruptionBudget, namespace, priorityClass, quota, serviceAccount } from "./generators/policy.ts";
import { runCommand } from "./generators/run.ts";
import { exposeCommand, service } from "./generators/service.ts";
import { cronJob, deployment, job } from "./generators/workloads.ts";
import { getCommand } from "./get.ts";
import { infoCommands } from "./info.ts";
import { annotateCommand, labelCommand } from "./label.ts";
import { patchCommand } from "./patch.ts";
import { replaceCommand } from "./replace.ts";
import { rolloutCommands } from "./rollout/rollout.ts";
import { scaleCommand } from "./scale.ts";
import { setEnvCommand } from "./set/env.ts";
import { setImageCommand } from "./set/image.ts";
import { setResourcesCommand } from "./set/resources.ts";
import { taintCommand } from "./taint.ts";
import { topCommands } from "./top.ts";
import { UNSUPPORTED } from "./unsupported.ts";
import { waitCommand } from "./wait.ts";

export const KUBECTL_COMMANDS: Command[] = [
  getCommand,
  describeCommand,
  eventsCommand,
  explainCommand,
  waitCommand,
  ...topCommands,
  execCommand,
  applyCommand,
  createCommand,
  ...[
    configMap,
    cronJob,
    deployment,
    job,
    namespace,
    disruptionBudget,
    priorityClass,
    quota,
    secret,
    service,
    serviceAccount,
  ].map(generatorCommand),
  runCommand,
  exposeCommand,
  replaceCommand,
  patchCommand,
  deleteCommand,
  labelCommand,
  annotateCommand,
  scaleCommand,
  setImageCommand,
  setResourcesCommand,
  setEnvCommand,
  ...rolloutCommands,
  autoscaleCommand,
  taintCommand,
  cordonCommand,
  uncordonCommand,
  drainCommand,
  ...infoCommands,
];

/** `words` are those after `kubectl`. Returns the exit code. */
export function runKubectl(session: Session, words: string[], io: Io): number {
  return dispatch("kubectl", KUBECTL_COMMANDS, session, words, io, UNSUPPORTED);
}
