/** The commands that disrupt, roll out and load a cluster. */
import { drainCommand } from "../../kubectl/nodes/drain.ts";
import { execCommand } from "../../kubectl/read/exec.ts";
import { logsCommand } from "../../kubectl/read/logs.ts";
import { topCommands } from "../../kubectl/read/top.ts";
import { rolloutCommands } from "../../kubectl/rollout/rollout.ts";
import { setEnvCommand } from "../../kubectl/set/env.ts";
import { setImageCommand } from "../../kubectl/set/image.ts";
import { setResourcesCommand } from "../../kubectl/set/resources.ts";
import { hintsFor } from "../../shell/hints.ts";
import { failCommand, recoverCommand } from "../../shell/podlab/fail.ts";
import { loadCommand } from "../../shell/podlab/load.ts";
import { plotCommand } from "../../shell/podlab/plot.ts";
import type { Programs } from "../../shell/programs.ts";
import "../engine.ts";

const setCommands = [setImageCommand, setResourcesCommand, setEnvCommand];

export const PROGRAMS: Partial<Programs> = {
  kubectl: [drainCommand, execCommand, logsCommand, ...rolloutCommands, ...setCommands, ...topCommands],
  podlab: [failCommand, recoverCommand, loadCommand, plotCommand],
  hints: hintsFor,
};
