/** `podlab metric` */
import { isKind } from "../../api/metadata.ts";
import { isWorkload } from "../../api/workloads.ts";
import { thousandths } from "../../autoscaler/metrics.ts";
import { InputError } from "../../base/errors.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import { parseLabels } from "../../kubectl/generators/generator.ts";
import { type MetricSubject, setMetric } from "../../world/metrics/custom_metrics.ts";
import type { PodlabCall, PodlabCommand } from "../programs.ts";
import { METRIC_FLAGS } from "./options.ts";
import { findSubject } from "./subject.ts";

const USAGE =
  "podlab metric (TYPE/NAME [--object] | external) METRIC (VALUE | --clear) [--labels KEY=VALUE,...]";

export const metricCommand: PodlabCommand = {
  name: "metric",
  summary: "Set a Pods, Object or External metric for autoscalers to read",
  usage: USAGE,
  flags: METRIC_FLAGS,
  run(call): void {
    const { world, args, flags } = call;
    const clear = flags.boolean("clear");
    const [subject, metric, value] = args;
    if (args.length !== (clear ? 2 : 3) || !metric) throw new UsageError(`expected ${USAGE}`);
    const labels = flags.has("labels") ? parseLabels(flags.string("labels")!) : {};
    const about = subjectOf(call, subject);
    const existed = setMetric(world, about, metric, labels, clear ? undefined : parseValue(value));
    if (clear && !existed) {
      throw new UsageError(`${subject} has no metric ${JSON.stringify(metric)} with these labels to clear`);
    }
  },
};

function subjectOf({ world, namespace, flags }: PodlabCall, word: string): MetricSubject {
  if (word === "external") {
    if (flags.boolean("object")) {
      throw new UsageError("an external metric describes no object: drop --object");
    }
    return { external: true };
  }
  const object = findSubject(world, namespace, [word], "measure");
  if (flags.boolean("object")) return { object };
  if (isKind(object, "Pod") || isWorkload(object)) return { pods: object };
  throw new UsageError(`a ${object.kind} has no pods: add --object to set an Object metric`);
}

function parseValue(text: string): number {
  try {
    const value = thousandths(text);
    if (value >= 0 && value <= Number.MAX_SAFE_INTEGER) return value;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw new UsageError(
    `the value must be a quantity from 0 to 9T, as in 250, 1.5k or 500m, not ${JSON.stringify(text)}`,
  );
}
