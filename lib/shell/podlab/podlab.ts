/** `podlab` inside a script: what kubectl cannot say. */
import type { PodlabCommand } from "../programs.ts";
import { capacityCommand } from "./capacity.ts";
import { checkCommand, diffCommand, sizeCommand } from "./check_commands.ts";
import { failCommand, recoverCommand } from "./fail.ts";
import { loadCommand } from "./load.ts";
import { mapCommand } from "./map.ts";
import { metricCommand } from "./metric.ts";
import { plotCommand } from "./plot.ts";
import { solvedCommand } from "./solved.ts";
import { whyCommand } from "./why.ts";

export const PODLAB_COMMANDS: PodlabCommand[] = [
  checkCommand,
  diffCommand,
  sizeCommand,
  whyCommand,
  capacityCommand,
  loadCommand,
  metricCommand,
  failCommand,
  recoverCommand,
  mapCommand,
  plotCommand,
  solvedCommand,
];
