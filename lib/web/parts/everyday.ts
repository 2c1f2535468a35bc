/** The commands that nearly every lesson uses. */
import { cordonCommand, uncordonCommand } from "../../kubectl/nodes/cordon.ts";
import { taintCommand } from "../../kubectl/nodes/taint.ts";
import { getCommand } from "../../kubectl/read/get.ts";
import { applyCommand } from "../../kubectl/write/apply.ts";
import { deleteCommand } from "../../kubectl/write/delete.ts";
import { labelCommand } from "../../kubectl/write/label.ts";
import { patchCommand } from "../../kubectl/write/patch.ts";
import { replaceCommand } from "../../kubectl/write/replace.ts";
import { scaleCommand } from "../../kubectl/write/scale.ts";
import type { Programs } from "../../shell/programs.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = {
  kubectl: [
    applyCommand,
    cordonCommand,
    uncordonCommand,
    deleteCommand,
    getCommand,
    labelCommand,
    patchCommand,
    replaceCommand,
    scaleCommand,
    taintCommand,
  ],
};
