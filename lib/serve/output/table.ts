/** Objects as the rows of a meta.k8s.io `Table`. */
import { inVersion } from "../../api/schema/conversion.ts";
import type { KubeObject } from "../../api/types.ts";
import { definedVersion } from "../../apiserver/discovery.ts";
import { asFields } from "../../base/records.ts";
import type { Column } from "../../kubectl/print/columns/column.ts";
import { columnsOf } from "../../kubectl/print/columns/columns.ts";
import { definedColumns } from "../../kubectl/print/columns/defined.ts";
import type { Call } from "../http/exchange.ts";
import { badRequest } from "../http/status.ts";

/** Only the first Table of a watch has its columns' definitions. */
export type Tabulate = (objects: KubeObject[], metadata: object, withColumns?: boolean) => object;

export function partial({ metadata }: { metadata: object }, apiVersion: string): object {
  return { kind: "PartialObjectMetadata", apiVersion, metadata };
}

function columnsFor({ world, resource, route }: Call): Column[] {
  if (route.subresource === "scale") return columnsOf("Scale", true);
  if (resource.id === "Event") {
    return columnsOf("Event", true).map((it) => ({
      ...it,
      cell: (event, now) => it.cell(inVersion(event, "v1"), now),
    }));
  }
  if (resource.builtIn) return columnsOf(resource.id, true);
  return definedColumns(definedVersion(world, resource)?.additionalPrinterColumns);
}

function definitionOf({ name, type, format = "", description = "", wide }: Column): object {
  return { name, type, format, description, priority: wide ? 1 : 0 };
}

function conditionsOf({ status }: KubeObject): object[] | undefined {
  const { phase } = asFields(status);
  if (phase !== "Succeeded" && phase !== "Failed") return undefined;
  const message = phase === "Failed" ? "The pod failed." : "The pod has completed successfully.";
  return [{ type: "Completed", status: "True", reason: phase, message }];
}

export function tabulator(call: Call, apiVersion: string): Tabulate {
  const { world, resource, query } = call;
  const include = query.get("includeObject") || "Metadata";
  if (!["Metadata", "Object", "None"].includes(include)) {
    const fault = `Invalid value: ${JSON.stringify(include)}: must be 'Metadata', 'Object', 'None', or empty`;
    throw badRequest(`Unable to convert to Table as requested: includeObject: ${fault}`);
  }
  const columns = columnsFor(call);
  const blank = resource.builtIn ? "" : null;
  const rowOf = (object: KubeObject): object => ({
    cells: columns.map(({ cell }) => cell(object, world.now) ?? blank),
    conditions: resource.id === "Pod" ? conditionsOf(object) : undefined,
    object: include === "None" ? null : include === "Object" ? object : partial(object, apiVersion),
  });
  return (objects, metadata, withColumns = true) => ({
    kind: "Table",
    apiVersion,
    metadata,
    columnDefinitions: withColumns ? columns.map(definitionOf) : null,
    rows: objects.map(rowOf),
  });
}
