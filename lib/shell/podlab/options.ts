/** The flags that podlab's commands share, in scripts and on the command line. */
import { InputError } from "../../api/errors.ts";
import type { KubeObject } from "../../api/types.ts";
import type { WorldOptions } from "../../cluster/bootstrap.ts";
import { isNodeShape } from "../../cluster/node_sets.ts";
import { type Files, type Flags, type FlagSpec, UsageError } from "../command.ts";
import { readPaths } from "../files.ts";

export const CLUSTER_FLAGS: FlagSpec[] = [
  { name: "nodes", type: "string", help: "lab (the default), none, a shape such as 3x4cpu/16Gi, or a file" },
  {
    name: "zones",
    type: "string",
    help: "spread those nodes over this many zones: zone-a, zone-b and so on",
  },
  { name: "seed", type: "string", help: "a whole number that decides ties and generated names" },
];

export const JSON_FLAG: FlagSpec = { name: "output", short: "o", type: "string", help: "json, for programs" };

export const FILE_FLAG: FlagSpec = {
  name: "filename",
  short: "f",
  type: "list",
  help: "a manifest, a folder of them, or - for stdin",
};

export function clusterOptions(flags: Flags, files: Files): WorldOptions {
  const nodes = flags.string("nodes");
  const isNamed = nodes === undefined || nodes === "lab" || nodes === "none" || isNodeShape(nodes);
  return {
    seed: flags.integer("seed"),
    nodes: isNamed ? nodes : readNodes(files, nodes),
    zones: flags.integer("zones"),
  };
}

function readNodes(files: Files, path: string): KubeObject[] {
  const { documents, errors: [error] } = readPaths(files, [path], {}, true);
  if (error?.line !== undefined) throw error;
  if (error) {
    throw new UsageError(`--nodes takes lab, none, a shape such as 3x4cpu/16Gi, or a file: ${error.message}`);
  }
  const nodes = documents.map(({ value }) => value as KubeObject).filter(({ kind }) => kind === "Node");
  if (nodes.length === 0) throw new InputError("--nodes found no Node in it", { file: path });
  return nodes;
}

export function wantsJson(flags: Flags): boolean {
  const format = flags.string("output");
  if (format === undefined || format === "json") return format === "json";
  throw new UsageError(`unknown output format "${format}": podlab prints text, or JSON with -o json`);
}

/** Keeps the order of keys, which kubectl's JSON does not, so that the answer comes before the detail. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
