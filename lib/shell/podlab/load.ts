/** `podlab load` */
import { isKind } from "../../api/metadata.ts";
import { lastingContainers } from "../../api/pods.ts";
import type { KubeObject } from "../../api/types.ts";
import { templateOf } from "../../api/workloads.ts";
import { InputError } from "../../base/errors.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import type { LoadResource } from "../../manifest/load_columns.ts";
import { type LoadCurve, parseCurve, parseLoad } from "../../manifest/load_curve.ts";
import { clearLoad, setLoad } from "../../world/metrics/demand.ts";
import type { PodlabCall, PodlabCommand } from "../programs.ts";
import { LOAD_FLAGS } from "./options.ts";
import { findSubject } from "./subject.ts";

const RESOURCE_FLAGS: [flag: string, LoadResource][] = [
  ["cpu", "cpu"],
  ["memory", "memory"],
  ["ephemeral-storage", "ephemeralStorage"],
  ["pids", "pids"],
];

export const loadCommand: PodlabCommand = {
  name: "load",
  summary: "Set what a pod wants to use, or a total for a workload's Ready pods to share",
  usage: "podlab load TYPE/NAME [--cpu AMOUNT] [--memory AMOUNT] [--profile FILE.csv] [-c CONTAINER]",
  flags: LOAD_FLAGS,
  run(call): void {
    const target = findSubject(call.world, call.namespace, call.args, "load");
    const container = chosenContainer(target, call.flags.string("container"));
    const curve = readLoad(call);
    if (call.flags.boolean("clear")) clearLoad(call.world, target);
    else if (curve.size === 0) {
      throw new UsageError(
        "give a load with --cpu, --memory, --ephemeral-storage, --pids or --profile, or --clear it",
      );
    }
    setLoad(call.world, target, curve, container);
  },
};

/** Undefined stands for the first container, however it was named. */
function chosenContainer(target: KubeObject, name: string | undefined): string | undefined {
  const spec = isKind(target, "Pod") ? target.spec : templateOf(target)?.spec;
  if (!spec) throw new UsageError(`podlab load takes a pod or a workload, not a ${target.kind}`);
  if (name === undefined || name === spec.containers[0].name) return undefined;
  const names = lastingContainers(spec).map(({ name }) => name);
  if (names.includes(name)) return name;
  throw new UsageError(
    `${target.kind} ${target.metadata.name} keeps no container ${JSON.stringify(name)} running: ` +
      `choose from ${names.join(", ")}`,
  );
}

function readCurve({ session, io }: PodlabCall, path: string): LoadCurve {
  const [file, text] = path === "-" ? ["STDIN", io.stdin ?? ""] : [path, session.files.read(path)];
  return parseCurve(text, { file, warn: (message) => io.err(`podlab: ${file}: ${message}\n`) });
}

function readLoad(call: PodlabCall): LoadCurve {
  const { flags } = call;
  const curve: LoadCurve = flags.has("profile") ? readCurve(call, flags.string("profile")!) : new Map();
  for (const [flag, resource] of RESOURCE_FLAGS.filter(([flag]) => flags.has(flag))) {
    if (curve.has(resource)) throw new UsageError(`--${flag} and the profile both set ${flag}`);
    try {
      curve.set(resource, [{ time: 0, amount: parseLoad(resource, flags.string(flag)!) }]);
    } catch (error) {
      throw error instanceof InputError ? new UsageError(`--${flag}: ${error.detail}`) : error;
    }
  }
  return curve;
}
