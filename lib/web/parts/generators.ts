/** The commands that make objects from flags. */
import type { Programs } from "../../shell/command.ts";
import { autoscaleCommand } from "../../shell/kubectl/generators/autoscale.ts";
import { createCommands } from "../../shell/kubectl/generators/create.ts";
import { runCommand } from "../../shell/kubectl/generators/run.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { kubectl: [autoscaleCommand, ...createCommands, runCommand] };
