/** The commands that describe objects and fields. */
import type { Programs } from "../../shell/command.ts";
import { describeCommand } from "../../shell/kubectl/describe.ts";
import { explainCommand } from "../../shell/kubectl/explain.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { kubectl: [describeCommand, explainCommand] };
