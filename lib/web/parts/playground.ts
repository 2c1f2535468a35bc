/** What the playground checks and takes in its manifests with. */
import "../engine.ts";

export { takeIn } from "../../advice/intake/intake.ts";
export { readPaths } from "../../kubectl/framework/files.ts";
export { plainCheckCommand } from "../../shell/podlab/plain_check.ts";
