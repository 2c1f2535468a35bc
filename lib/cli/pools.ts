/** `podlab pools` */
import { takeIn } from "../advice/intake/intake.ts";
import { throwAll } from "../base/error_lines.ts";
import { InputError } from "../base/errors.ts";
import { isPoolFile, poolFile } from "../cluster/pools/file.ts";
import { poolsIn } from "../cluster/pools/growth.ts";
import { UsageError } from "../kubectl/framework/command.ts";
import { asProject, readPaths } from "../kubectl/framework/files.ts";
import { asFields, type Fields } from "../base/records.ts";
import { toYaml } from "../manifest/print.ts";
import { pathsOf } from "../shell/podlab/check_input.ts";
import { clusterOptions } from "../shell/podlab/cluster_options.ts";
import { formatJson, wantsJson } from "../shell/podlab/options.ts";
import { withStdin } from "./check.ts";
import { disk } from "./disk.ts";
import type { Invocation } from "./terminal.ts";

export function run(invocation: Invocation): number {
  const call = withStdin(invocation);
  const { io, flags } = call;
  const [json, paths] = [wantsJson(flags), pathsOf(call)];
  if (paths.length === 0 && !flags.has("nodes")) {
    throw new UsageError(
      "name a dump or a file of Nodes, as in: kubectl get nodes,csinodes -o yaml | podlab pools -",
    );
  }
  const { documents: all, errors } = readPaths(disk, paths, io, true, asProject);
  throwAll(errors);
  const documents = all.filter((each) =>
    isPoolFile(each) || /^(CSI)?Node$/.test(String(asFields(each.value).kind))
  );
  const options = clusterOptions(flags, disk);
  const { world, findings } = takeIn(
    { documents, errors },
    documents.length > 0 ? options : { ...options, nodes: options.nodes ?? "none" },
  );
  throwAll(
    findings.filter(({ severity }) => severity === "error").map((each) => new InputError(each.message, each)),
  );
  const pools = poolsIn(world);
  if (pools.length === 0) {
    throw new InputError("found no Node in it", { file: paths.join(", ") || undefined });
  }
  const file = poolFile(pools);
  io.out(json ? formatJson(file) : asYaml(file));
  return 0;
}

/** Key by key, as kubectl's printer would sort them and bury each pool's name. */
function asYaml({ pools, ...head }: { pools: Fields[] }): string {
  const items = pools.map((pool) => {
    const lines = Object.entries(pool).flatMap(([key, value]) =>
      toYaml({ [key]: value }).trimEnd().split("\n")
    );
    return `- ${lines.join("\n  ")}\n`;
  });
  return `${toYaml(head)}pools:\n${items.join("")}`;
}
