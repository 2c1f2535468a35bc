/** The `kubectl` of a script. */
import type { Command } from "../command.ts";
import { applyCommand } from "./apply.ts";
import { cordonCommand, uncordonCommand } from "./cordon.ts";
import { deleteCommand } from "./delete.ts";
import { describeCommand } from "./describe.ts";
import { drainCommand } from "./drain.ts";
import { eventsCommand } from "./events.ts";
import { execCommand } from "./exec.ts";
import { explainCommand } from "./explain.ts";
import { autoscaleCommand } from "./generators/autoscale.ts";
import { createCommands } from "./generators/create.ts";
import { runCommand } from "./generators/run.ts";
import { exposeCommand } from "./generators/service.ts";
import { getCommand } from "./get.ts";
import { infoCommands } from "./info.ts";
import { annotateCommand, labelCommand } from "./label.ts";
import { patchCommand } from "./patch.ts";
import { replaceCommand } from "./replace.ts";
import { rolloutCommands } from "./rollout/rollout.ts";
import { scaleCommand } from "./scale.ts";
import { setCommands } from "./set/set.ts";
import { taintCommand } from "./taint.ts";
import { topCommands } from "./top.ts";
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
  ...createCommands,
  runCommand,
  exposeCommand,
  replaceCommand,
  patchCommand,
  deleteCommand,
  labelCommand,
  annotateCommand,
  scaleCommand,
  ...setCommands,
  ...rolloutCommands,
  autoscaleCommand,
  taintCommand,
  cordonCommand,
  uncordonCommand,
  drainCommand,
  ...infoCommands,
];
