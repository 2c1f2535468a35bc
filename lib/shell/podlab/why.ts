/** `podlab why` */
import { whyAutoscaler } from "../../advice/why_autoscaler.ts";
import { whyPod } from "../../advice/why_pod.ts";
import { whyWorkload } from "../../advice/why_workload.ts";
import { isKind } from "../../api/metadata.ts";
import type { Pod } from "../../api/types.ts";
import { templateOf } from "../../cluster/workloads.ts";
import { renderWhyPod, renderWhyWorkload } from "../../view/why.ts";
import { renderWhyAutoscaler } from "../../view/why_autoscaler.ts";
import { type Call, type Command, UsageError } from "../command.ts";
import { formatJson, JSON_FLAG, wantsJson } from "./options.ts";
import { findSubject } from "./subject.ts";

export const whyCommand: Command = {
  name: "why",
  summary: "Explain a pod's node, a workload's missing pods, or an autoscaler's decision",
  usage: "podlab why TYPE/NAME [-o json]",
  flags: [JSON_FLAG],
  run: runWhy,
};

export function runWhy({ world, io, args, flags, namespace }: Omit<Call, "session" | "rest">): void {
  const json = wantsJson(flags);
  const object = findSubject(world, namespace, args, "explain");
  const print = <T>(why: T, render: (why: T) => string): void => io.out(json ? formatJson(why) : render(why));
  if (object.kind === "Pod") return print(whyPod(world, object as Pod), renderWhyPod);
  if (isKind(object, "HorizontalPodAutoscaler")) {
    return print(whyAutoscaler(world, object), renderWhyAutoscaler);
  }
  if (templateOf(object)) return print(whyWorkload(world, object), renderWhyWorkload);
  throw new UsageError(
    `podlab why explains pods, the workloads that make them and autoscalers, not a ${object.kind}`,
  );
}
