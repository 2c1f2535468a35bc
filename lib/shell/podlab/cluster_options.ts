/** The cluster that `--nodes`, `--add-nodes`, `--zones` and `--seed` ask for. */
import { ApiError } from "../../api/errors.ts";
import { receive } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { validateObject } from "../../api/validation/validate.ts";
import { throwAll } from "../../base/error_lines.ts";
import { InputError } from "../../base/errors.ts";
import { groupsOf } from "../../base/records.ts";
import { parseGoDuration } from "../../base/time.ts";
import type { WorldOptions } from "../../cluster/bootstrap.ts";
import { isDumped } from "../../cluster/dump/read.ts";
import { isNodeChoice } from "../../cluster/node_sets.ts";
import { isPoolFile, readPools } from "../../cluster/pools/file.ts";
import type { Addition } from "../../cluster/pools/growth.ts";
import { nodeOptions, type NodePlan, type NodeSource, planNodes } from "../../cluster/pools/plan.ts";
import { type Files, type Flags, UsageError } from "../../kubectl/framework/command.ts";
import { readPaths } from "../../kubectl/framework/files.ts";
import type { Document } from "../../manifest/documents.ts";
import { readSchedulerConfig } from "../../scheduler/config/read.ts";
import type { SchedulerConfig } from "../../scheduler/profile.ts";

export function clusterOptions(flags: Flags, files: Files): WorldOptions & Pick<Flags, "project"> {
  return {
    seed: flags.integer("seed"),
    ...nodeOptions(nodeSources(flags, files)),
    addNodes: flags.list("add-nodes").map(additionIn),
    project: flags.project,
    zones: flags.integer("zones"),
    config: {
      scheduler: schedulerIn(flags, files),
      metricsServer: !flags.boolean("no-metrics-server"),
      kubelet: { unknownTaskPeriod: finishAfter(flags) },
    },
  };
}

/** Every value of `--nodes`, as pools and fixed objects. */
export function nodePlan(flags: Flags, files: Files): NodePlan {
  return planNodes(nodeSources(flags, files));
}

function nodeSources(flags: Flags, files: Files): NodeSource[] {
  return flags.list("nodes").flatMap((value) => isNodeChoice(value) ? [value] : readNodes(files, value));
}

function additionIn(text: string): Addition {
  const [, pool, count] = /^(.+)=(\d{1,9})$/.exec(text) ?? [];
  if (pool !== undefined) return { pool, count: Number(count) };
  throw new UsageError(
    `--add-nodes takes a pool or a node, and how many to add, as in general=2, not ${JSON.stringify(text)}`,
  );
}

function schedulerIn(flags: Flags, files: Files): SchedulerConfig | undefined {
  const file = flags.string("scheduler-config");
  return file === undefined ? undefined : readSchedulerConfig(files.read(file), file);
}

function finishAfter(flags: Flags): number | undefined {
  const text = flags.string("finish-after");
  if (text === undefined) return undefined;
  const seconds = /^\d+$/.test(text) ? Number(text) : parseGoDuration(text);
  if (seconds !== undefined && seconds >= 0) return seconds;
  throw new UsageError(`--finish-after takes a duration such as 2s or 5m, not ${JSON.stringify(text)}`);
}

function readNodes(files: Files, path: string): NodeSource[] {
  const { documents: all, errors } = readPaths(files, [path], {}, true);
  const { pools = [], documents = [] } = groupsOf(all, (each) => isPoolFile(each) ? "pools" : "documents");
  const unread = errors.find(({ line }) => line === undefined);
  if (unread) {
    throw new UsageError(
      `--nodes takes lab, none, a shape such as 3x4cpu/16Gi, or a file: ${unread.message}`,
    );
  }
  const objects = documents.map(({ value }) => value as KubeObject);
  const isNode = ({ kind }: KubeObject): boolean => kind === "Node";
  const written = documents.filter((_, index) =>
    describesCluster(objects[index]) && !isDumped(objects[index])
  );
  throwAll([...errors, ...written.flatMap(errorsIn)]);
  if (!objects.some(isNode) && pools.length === 0) {
    throw new InputError("--nodes found no Node in it, and no NodePools", { file: path });
  }
  // A dump's nodes come with all that runs on them.
  return [
    objects.filter((object) => describesCluster(object) || isDumped(object)),
    ...pools.flatMap(readPools),
  ];
}

/** Nodes, classes, volumes, devices and the like, as opposed to what someone runs on them. */
function describesCluster(object: KubeObject): boolean {
  const { id, namespaced } = kindOf(object);
  return !namespaced || id === "CSIStorageCapacity";
}

/** The cluster is made from bare objects, and could not say on which line a fault stands. */
function errorsIn({ value, file, lineOf }: Document): InputError[] {
  return faultsOf(value).map(({ path, message, hint }) =>
    new InputError(`${path}: ${message}${hint ? ` (${hint})` : ""}`, { file, line: lineOf(path) })
  );
}

function faultsOf(manifest: unknown): ApiError["causes"] {
  try {
    const object = receive(manifest, {});
    return object.metadata.generateName ? [] : validateObject(object);
  } catch (error) {
    if (error instanceof ApiError) return error.causes;
    throw error;
  }
}
