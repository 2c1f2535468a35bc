/** `podlab check`, with every flag. */
import { checkCommand } from "../../shell/podlab/check.ts";
import type { Programs } from "../../shell/programs.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { podlab: [checkCommand] };
