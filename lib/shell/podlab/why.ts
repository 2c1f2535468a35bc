/** `podlab why` */
import { pitfallCauses } from "../../advice/causes/pitfalls.ts";
import { adviseOn } from "../../advice/remedies/remedies.ts";
import { whyAutoscaler } from "../../advice/why/autoscaler.ts";
import { whyBudget } from "../../advice/why/budget.ts";
import { whyPod } from "../../advice/why/pod.ts";
import { whyWorkload } from "../../advice/why/workload.ts";
import { isKind } from "../../api/metadata.ts";
import { templateOf } from "../../api/workloads.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import { paragraphs } from "../../view/prose.ts";
import { adviceLines } from "../../view/remedies.ts";
import { renderWhyAutoscaler } from "../../view/why/autoscaler.ts";
import { renderWhyBudget } from "../../view/why/budget.ts";
import { ruleLines } from "../../view/why/causes.ts";
import { renderWhyPod, renderWhyWorkload } from "../../view/why/why.ts";
import type { Inspection, PodlabCommand } from "../programs.ts";
import { formatJson, JSON_FLAG, wantsJson } from "./options.ts";
import { findSubject } from "./subject.ts";

export const whyCommand: PodlabCommand = {
  name: "why",
  summary: "Explain a pod's node, a workload's missing pods, an autoscaler's decision or a budget",
  usage: "podlab why TYPE/NAME [-o json]",
  flags: [JSON_FLAG],
  run: runWhy,
};

export function runWhy({ world, io, args, flags, namespace }: Inspection): void {
  const json = wantsJson(flags);
  const object = findSubject(world, namespace, args, "explain");
  const pitfalls = pitfallCauses(world, object);
  const print = <T>(why: T, render: (why: T) => string): void =>
    io.out(json ? formatJson({ ...why, pitfalls }) : render(why) + below(ruleLines(pitfalls, "")));
  const printWithAdvice = <T>(why: T, render: (why: T) => string): void => {
    const [advice] = adviseOn(world, [object]);
    print({ ...why, advice }, () => render(why) + below(advice ? adviceLines(advice) : []));
  };
  if (isKind(object, "Pod")) return printWithAdvice(whyPod(world, object), renderWhyPod);
  if (isKind(object, "HorizontalPodAutoscaler")) {
    return print(whyAutoscaler(world, object), renderWhyAutoscaler);
  }
  if (isKind(object, "PodDisruptionBudget")) return print(whyBudget(world, object), renderWhyBudget);
  if (templateOf(object)) return printWithAdvice(whyWorkload(world, object), renderWhyWorkload);
  throw new UsageError(
    `podlab why explains pods, the workloads that make them, autoscalers and budgets, not a ${object.kind}`,
  );
}

function below(lines: string[]): string {
  return lines.length > 0 ? `\n${paragraphs([lines])}` : "";
}
