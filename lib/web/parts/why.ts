/** The commands that explain. One answers a click on a pod. */
import type { Programs } from "../../kubectl/framework/command.ts";
import { capacityCommand } from "../../shell/podlab/capacity.ts";
import { whyCommand } from "../../shell/podlab/why.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { podlab: [capacityCommand, whyCommand] };
