/** `podlab check`, and what the playground takes in its manifests with. */
import { checkCommand } from "../../shell/podlab/check.ts";
import type { Programs } from "../../shell/programs.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { podlab: [checkCommand] };

export { takeIn } from "../../advice/intake/intake.ts";
export { readPaths } from "../../kubectl/framework/files.ts";
