/** The commands that explain. One answers a click on a pod. */
import { capacityCommand } from "../../shell/podlab/capacity.ts";
import { whyCommand } from "../../shell/podlab/why.ts";
import type { Programs } from "../../shell/programs.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { podlab: [capacityCommand, whyCommand] };
