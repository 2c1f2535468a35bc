/** `kubectl autoscale` */
import { formatQuantity, parseQuantity } from "../../api/quantity.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { Metric, MetricTarget } from "../../api/types.ts";
import { isScalable } from "../../api/workloads.ts";
import { InputError } from "../../base/errors.ts";
import { clone } from "../../base/records.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { groupVersionResource } from "../shared/targets.ts";
import {
  changeTargets,
  report,
  requireFlags,
  SAVE_CONFIG_FLAG,
  targetFlags,
  WRITE_FLAGS,
} from "../shared/writing.ts";
import { createObject } from "../write/create.ts";
import { unlessEmpty } from "./generator.ts";

/** The unit of a target that is a bare number. */
const DEFAULT_UNITS = { cpu: "m", memory: "Mi" };

export const autoscaleCommand: Command = {
  name: "autoscale",
  summary: "Create a HorizontalPodAutoscaler for a workload",
  usage: "kubectl autoscale TYPE NAME [--min=COUNT] --max=COUNT [--cpu=TARGET] [--memory=TARGET]",
  flags: [
    flag.string("min", "the fewest replicas (default 1)"),
    flag.string("max", "the most replicas"),
    flag.string(
      "cpu",
      "the average to steer towards: a share of the request, as in 70%, or an amount, as in 500m",
    ),
    flag.string("memory", "the same for memory, as in 60% or 200Mi"),
    flag.string("cpu-percent", "the older form of --cpu=N%"),
    flag.string("name", "the autoscaler's name (default: the workload's)"),
    ...targetFlags("filename", "recursive"),
    ...WRITE_FLAGS,
    SAVE_CONFIG_FLAG,
  ],
  run(call): number {
    const { flags, io } = call;
    if (flags.has("cpu-percent")) {
      io.err(
        "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format " +
          "(e.g., '70%' for utilization or '500m' for milliCPU).\n",
      );
    }
    requireFlags(call, "max");
    const [min = 0, max] = [flags.integer("min"), flags.integer("max")!];
    if (max < 1) throw new UsageError(`--max=MAXPODS is required and must be at least 1, max: ${max}`);
    if (max < min) {
      throw new UsageError(
        `--max=MAXPODS must be larger or equal to --min=MINPODS, max: ${max}, min: ${min}`,
      );
    }
    const spec = {
      minReplicas: min > 0 ? min : undefined,
      maxReplicas: max,
      metrics: unlessEmpty(metricsOf(call)),
    };
    return changeTargets(call, call.args, (target) => {
      const { apiVersion, kind, metadata: { name, namespace } } = target;
      if (!isScalable(target)) {
        throw new UsageError(
          `cannot autoscale a ${kind}: could not find scale subresource for ` +
            `${groupVersionResource(kindOf(target))} in discovery information`,
        );
      }
      const hpa = clone({
        apiVersion: "autoscaling/v2",
        kind: "HorizontalPodAutoscaler",
        metadata: { name: flags.string("name") || name },
        spec: { scaleTargetRef: { apiVersion, kind, name }, ...spec },
        status: { currentMetrics: null, desiredReplicas: 0 },
      });
      report(call, createObject({ ...call, namespace: namespace! }, hpa), "autoscaled");
    });
  },
};

function metricsOf({ flags }: Call): Metric<{ target: MetricTarget }>[] {
  const percent = flags.integer("cpu-percent") ?? 0;
  if (percent > 0 && flags.string("cpu")) {
    throw new UsageError("--cpu-percent and --cpu are mutually exclusive");
  }
  return (["cpu", "memory"] as const).flatMap((name) => {
    const text = name === "cpu" && percent > 0 ? `${percent}%` : flags.string(name);
    const target = text ? parseTarget(name, text.trim()) : undefined;
    return target ? [{ type: "Resource", resource: { name, target } }] : [];
  });
}

/** A target of zero is no target. */
function parseTarget(resource: "cpu" | "memory", text: string): MetricTarget | undefined {
  if (text.endsWith("%")) {
    const digits = text.slice(0, -1);
    if (!/^\d{1,9}$/.test(digits)) throw new UsageError(`invalid percentage value: ${digits}`);
    return Number(digits) > 0 ? { type: "Utilization", averageUtilization: Number(digits) } : undefined;
  }
  try {
    const quantity = parseQuantity(/^[\d.]+$/.test(text) ? text + DEFAULT_UNITS[resource] : text);
    return quantity.nanos === 0n
      ? undefined
      : { type: "AverageValue", averageValue: formatQuantity(quantity) };
  } catch (error) {
    throw error instanceof InputError ? new UsageError(`invalid resource ${resource} value: ${text}`) : error;
  }
}
