/** The commands that disrupt, roll out and load a cluster. */
import type { Programs } from "../../shell/command.ts";
import { drainCommand } from "../../shell/kubectl/drain.ts";
import { execCommand } from "../../shell/kubectl/exec.ts";
import { rolloutCommands } from "../../shell/kubectl/rollout/rollout.ts";
import { setCommands } from "../../shell/kubectl/set/set.ts";
import { topCommands } from "../../shell/kubectl/top.ts";
import { failCommand, recoverCommand } from "../../shell/podlab/fail.ts";
import { loadCommand } from "../../shell/podlab/load.ts";
import { plotCommand } from "../../shell/podlab/plot.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = {
  kubectl: [drainCommand, execCommand, ...rolloutCommands, ...setCommands, ...topCommands],
  podlab: [failCommand, recoverCommand, loadCommand, plotCommand],
};
