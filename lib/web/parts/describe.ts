/** The commands that describe objects and fields. */
import { describeCommand } from "../../kubectl/read/describe.ts";
import { explainCommand } from "../../kubectl/read/explain.ts";
import type { Programs } from "../../shell/programs.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { kubectl: [describeCommand, explainCommand] };
