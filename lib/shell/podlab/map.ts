/** `podlab map` */
import { clusterMap } from "../../advice/cluster_map.ts";
import { type Flags, UsageError } from "../../kubectl/framework/command.ts";
import { renderMap } from "../../view/pictures/map.ts";
import { mapSvg, MOST_COLUMNS } from "../../view/pictures/map_svg.ts";
import type { Inspection, PodlabCommand } from "../programs.ts";
import { formatJson, MAP_FLAGS, pictureFormat } from "./options.ts";

export const mapCommand: PodlabCommand = {
  name: "map",
  summary: "Draw the nodes, their pods and the Pending queue",
  usage: "podlab map [-o svg|json] [--columns N]",
  flags: MAP_FLAGS,
  run: runMap,
};

export function runMap({ world, io, args, flags }: Inspection): void {
  if (args.length > 0) throw new UsageError(`podlab map draws the whole cluster, and takes no "${args[0]}"`);
  const format = pictureFormat(flags, "map");
  const columns = columnsIn(flags);
  const map = clusterMap(world, { namespace: flags.string("namespace") || undefined });
  if (format === "svg") io.out(mapSvg(map, { columns }));
  else if (format === "json") {
    io.out(formatJson({ ...map, pending: map.pending.map(({ reasons: _, ...queue }) => queue) }));
  } else for (const { text, colour } of renderMap(map)) io.out(text, colour);
}

function columnsIn(flags: Flags): number | undefined {
  const columns = flags.integer("columns");
  if (columns === undefined) return undefined;
  if (flags.string("output") !== "svg") throw new UsageError("--columns needs -o svg");
  if (columns < 1 || columns > MOST_COLUMNS) {
    throw new UsageError(`--columns must be from 1 to ${MOST_COLUMNS}`);
  }
  return columns;
}
