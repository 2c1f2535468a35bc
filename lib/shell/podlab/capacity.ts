/** `podlab capacity` */
import { capacity } from "../../advice/capacity.ts";
import { renderCapacity } from "../../view/capacity.ts";
import type { Inspection, PodlabCommand } from "../programs.ts";
import { formatJson, JSON_FLAG, wantsJson } from "./options.ts";
import { findSubject } from "./subject.ts";

export const capacityCommand: PodlabCommand = {
  name: "capacity",
  summary: "Count how many more replicas fit, and say what stops the next",
  usage: "podlab capacity TYPE/NAME [-o json]",
  flags: [JSON_FLAG],
  run: runCapacity,
};

export function runCapacity({ world, io, args, flags, namespace }: Inspection): void {
  const json = wantsJson(flags);
  const room = capacity(world, findSubject(world, namespace, args, "measure"));
  io.out(json ? formatJson(room) : renderCapacity(room));
}
