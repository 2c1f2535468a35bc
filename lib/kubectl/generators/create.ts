/** `kubectl create`, from a file or from flags. */
import type { Command } from "../framework/command.ts";
import { createCommand } from "../write/create.ts";
import { configMap, secret } from "./data.ts";
import { generatorCommand } from "./generator.ts";
import { disruptionBudget, namespace, priorityClass, quota, serviceAccount } from "./policy.ts";
import { service } from "./service.ts";
import { cronJob, deployment, job } from "./workloads.ts";

export const createCommands: Command[] = [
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
];
