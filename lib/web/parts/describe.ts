/** The commands that describe objects and fields. */
import type { Programs } from "../../kubectl/framework/command.ts";
import { describeCommand } from "../../kubectl/read/describe.ts";
import { explainCommand } from "../../kubectl/read/explain.ts";
import "../engine.ts";

export const PROGRAMS: Partial<Programs> = { kubectl: [describeCommand, explainCommand] };
