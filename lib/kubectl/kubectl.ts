/** The `kubectl` of a script. */
import type { Command } from "./framework/command.ts";
import { autoscaleCommand } from "./generators/autoscale.ts";
import { createCommands } from "./generators/create.ts";
import { runCommand } from "./generators/run.ts";
import { exposeCommand } from "./generators/service.ts";
import { cordonCommand, uncordonCommand } from "./nodes/cordon.ts";
import { drainCommand } from "./nodes/drain.ts";
import { taintCommand } from "./nodes/taint.ts";
import { describeCommand } from "./read/describe.ts";
import { eventsCommand } from "./read/events.ts";
import { execCommand } from "./read/exec.ts";
import { explainCommand } from "./read/explain.ts";
import { getCommand } from "./read/get.ts";
import { infoCommands } from "./read/info.ts";
import { logsCommand } from "./read/logs.ts";
import { topCommands } from "./read/top.ts";
import { waitCommand } from "./read/wait.ts";
import { rolloutCommands } from "./rollout/rollout.ts";
import { setEnvCommand } from "./set/env.ts";
import { setImageCommand } from "./set/image.ts";
import { setResourcesCommand } from "./set/resources.ts";
import { applyCommand } from "./write/apply.ts";
import { deleteCommand } from "./write/delete.ts";
import { annotateCommand, labelCommand } from "./write/label.ts";
import { patchCommand } from "./write/patch.ts";
import { replaceCommand } from "./write/replace.ts";
import { scaleCommand } from "./write/scale.ts";

export const KUBECTL_COMMANDS: Command[] = [
  getCommand,
  describeCommand,
  eventsCommand,
  explainCommand,
  waitCommand,
  ...topCommands,
  execCommand,
  logsCommand,
  applyCommand,
  ...createCommands,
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
