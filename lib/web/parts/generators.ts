/** The commands that make objects from flags. */
import { autoscaleCommand } from "../../kubectl/generators/autoscale.ts";
import { createCommands } from "../../kubectl/generators/create.ts";
import { runCommand } from "../../kubectl/generators/run.ts";
import type { Programs } from "../../shell/programs.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { kubectl: [autoscaleCommand, ...createCommands, runCommand] };
