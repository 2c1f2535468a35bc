/** `kubectl drain` */
import { aggregate } from "../../api/errors.ts";
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { keyOf } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { InputError } from "../../base/errors.ts";
import { goDuration } from "../../base/time.ts";
import {
  type BlockedPod,
  drainNode,
  type DrainOptions,
  type DrainStep,
  planDrain,
  type PodGroup,
  RETRY_SECONDS,
} from "../../client/drain.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { printErrors, printWarning } from "../framework/errors.ts";
import { durationFlag } from "../shared/values.ts";
import { findTargets } from "../shared/targets.ts";
import { DRY_RUN_FLAG, dryRunOf, dryRunSuffix, report, targetFlags } from "../shared/writing.ts";
import { nodeArguments, setSchedulable } from "./cordon.ts";

export const drainCommand: Command = {
  name: "drain",
  summary: "Cordon a node and evict its pods",
  usage: "kubectl drain (NODE... | -l SELECTOR) [--ignore-daemonsets] [--force] [--delete-emptydir-data]",
  flags: [
    flag.boolean("ignore-daemonsets", "leave the pods of DaemonSets where they are"),
    flag.boolean("force", "also remove pods that no controller would replace"),
    flag.boolean("delete-emptydir-data", "also remove pods with an emptyDir volume"),
    flag.boolean("disable-eviction", "delete the pods, and so ask no budget"),
    flag.string("pod-selector", "remove only the pods with these labels"),
    flag.string("grace-period", "the seconds that a pod has to stop"),
    flag.string("timeout", "how long to keep trying on each node"),
    flag.string(
      "skip-wait-for-delete-timeout",
      "do not wait for a pod whose deletion is this many seconds overdue",
    ),
    ...targetFlags("selector"),
    DRY_RUN_FLAG,
  ],
  run(call): number {
    const args = nodeArguments(call, "drain");
    const options = readOptions(call);
    const { objects, errors } = findTargets(call, args);
    if (errors.length > 0) return printErrors(call.io, errors.slice(0, 1));
    for (const object of objects) setSchedulable(call, object, "cordon");
    const failures = objects.flatMap((node) => drain(call, node, options) ?? []);
    if (failures.length === 0) return 0;

    const [{ errors: only }, ...others] = failures;
    const summary = others.length > 0 ? failures.map(({ errors }) => aggregate(errors)) : only;
    printLines(call, [
      "There are pending nodes to be drained:",
      ...failures.map(({ node }) => ` ${node}`),
      ...others.length === 0 && only[0] === DELETION_TIMED_OUT ? [`error: ${only[0]}`] : new Set(summary),
      ...failures.flatMap(({ notes }) => notes),
    ]);
    return 1;
  },
};

const DELETION_TIMED_OUT = "context deadline exceeded";

function readOptions(call: Call): DrainOptions {
  const { flags } = call;
  const gracePeriod = flags.integer("grace-period") ?? -1;
  return {
    ignoreDaemonSets: flags.boolean("ignore-daemonsets"),
    force: flags.boolean("force"),
    deleteEmptyDirData: flags.boolean("delete-emptydir-data"),
    disableEviction: flags.boolean("disable-eviction"),
    podSelector: readPodSelector(flags.string("pod-selector") ?? ""),
    gracePeriod: gracePeriod < 0 ? undefined : gracePeriod,
    timeout: Math.max(0, durationFlag(flags, "timeout", "drain") ?? 0),
    skipWaitAfter: flags.integer("skip-wait-for-delete-timeout"),
    dryRun: dryRunOf(call) !== undefined,
  };
}

function readPodSelector(text: string): DrainOptions["podSelector"] {
  try {
    return parseSelector(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new UsageError("--pod-selector=<pod_selector> must be a valid label selector");
  }
}

interface Failure {
  node: string;
  /** In kubectl's words. */
  errors: string[];
  /** What Podlab can add. */
  notes: string[];
}

function drain(call: Call, node: KubeObject, options: DrainOptions): Failure | undefined {
  const { name } = node.metadata;
  const { pods, warnings, refusals } = planDrain(call.client, name, options);
  if (refusals.length > 0) return fail(call, { node: name, errors: refusals.map(describeGroup), notes: [] });
  if (warnings.length > 0) printWarning(call.io, warnings.map(describeGroup).join("; "));

  if (dryRunOf(call) === "client") {
    for (const pod of pods) printStep(call, { type: "evicting", pod }, options);
  } else {
    const { blocked } = drainNode(call.client, name, options, (step) => printStep(call, step, options));
    if (blocked.length > 0) return fail(call, reportBlocked(call, name, blocked, options));
  }
  report(call, node, "drained");
}

function describeGroup({ message, pods }: PodGroup): string {
  return `${message}: ${pods.map(keyOf).join(", ")}`;
}

function printStep(call: Call, step: DrainStep, { disableEviction }: DrainOptions): void {
  if (step.type === "evicting") call.io.out(`evicting pod ${keyOf(step.pod)}${dryRunSuffix(call)}\n`);
  else if (step.type === "gone") report(call, step.pod, disableEviction ? "deleted" : "evicted");
  else if (step.type === "refused") {
    printLines(call, [`${evictionError(step)} (will retry after ${RETRY_SECONDS}s): ${step.message}`]);
  }
}

function evictionError({ pod: { metadata } }: Pick<BlockedPod, "pod">): string {
  return `error when evicting pods/"${metadata.name}" -n "${metadata.namespace}"`;
}

function reportBlocked(call: Call, node: string, blocked: BlockedPod[], options: DrainOptions): Failure {
  const errors = [...new Set(blocked.map((each) => finalError(each, options)))];
  const { pods } = planDrain(call.client, node, options);
  printLines(call, [
    `There are pending pods in node "${node}" when an error occurred: ${aggregate(errors)}`,
    ...pods.map(({ metadata }) => `pod/${metadata.name}`),
  ]);
  return { node, errors, notes: call.hints?.drain(node, blocked, !options.timeout) ?? [] };
}

/** Without a timeout kubectl never gets this far, so the error is the one that it would keep meeting. */
function finalError(blocked: BlockedPod, { timeout, disableEviction }: DrainOptions): string {
  const { cause, message, pod: { metadata: { name, namespace } } } = blocked;
  if (cause !== "terminating") {
    const timedOut = timeout && cause === "over budget";
    return `${evictionError(blocked)}: ${
      timedOut ? `global timeout reached: ${goDuration(timeout)}` : message
    }`;
  }
  if (timeout && disableEviction) return DELETION_TIMED_OUT;
  const why = timeout ? DELETION_TIMED_OUT : message;
  return `error when waiting for pod "${name}" in namespace "${namespace}" to terminate: ${why}`;
}

function fail(call: Call, failure: Failure): Failure {
  const { node, errors } = failure;
  printLines(call, [
    `error: unable to drain node "${node}" due to error: ${aggregate(errors)}, continuing command...`,
  ]);
  return failure;
}

function printLines({ io }: Call, lines: string[]): void {
  for (const line of lines) io.err(`${line}\n`);
}
