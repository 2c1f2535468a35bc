/** The commands that nearly every lesson uses. */
import type { Programs } from "../../shell/command.ts";
import { applyCommand } from "../../shell/kubectl/apply.ts";
import { cordonCommand, uncordonCommand } from "../../shell/kubectl/cordon.ts";
import { deleteCommand } from "../../shell/kubectl/delete.ts";
import { getCommand } from "../../shell/kubectl/get.ts";
import { labelCommand } from "../../shell/kubectl/label.ts";
import { patchCommand } from "../../shell/kubectl/patch.ts";
import { replaceCommand } from "../../shell/kubectl/replace.ts";
import { scaleCommand } from "../../shell/kubectl/scale.ts";
import { taintCommand } from "../../shell/kubectl/taint.ts";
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
