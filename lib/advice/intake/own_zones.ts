/** `--zones` for input that brings its own Nodes. */
import type { KubeObject } from "../../api/types.ts";
import { isRecord } from "../../base/records.ts";
import { inZones } from "../../cluster/node_sets.ts";
import type { Document } from "../../manifest/documents.ts";

/** A Node that cannot take a label stays as it is, to be refused at its line. */
export function withNodesInZones(documents: Document[], zones: number): Document[] {
  const nodes = documents.filter(({ value }) => {
    const { kind, metadata } = value as KubeObject;
    return kind === "Node" && isRecord(metadata) && isRecord(metadata.labels ?? {});
  });
  if (nodes.length === 0) return documents;
  const dealt = inZones(nodes.map(({ value }) => value as KubeObject), zones);
  const zoned = new Map(nodes.map((node, index) => [node, { ...node, value: dealt[index] }]));
  return documents.map((document) => zoned.get(document) ?? document);
}
