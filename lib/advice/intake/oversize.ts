/** Finds that manifests ask for too many pods together, before the time is spent to make the first ones. */
import { LimitError } from "../../api/errors.ts";
import { keyOf } from "../../api/metadata.ts";
import { receive } from "../../api/receive.ts";
import type { KubeObject } from "../../api/types.ts";
import { enforceTotal, MAX_WANTED_PODS, shareOf } from "../../apiserver/pod_limit.ts";
import { PodlabError } from "../../base/errors.ts";
import { sum } from "../../base/numbers.ts";
import type { Document } from "../../manifest/documents.ts";

/** The workload that takes the total past the limit. One that is past it alone is left to the API server. */
export function findOversize(
  workloads: Document[],
  namespace: string,
): { document: Document; error: LimitError } | undefined {
  // Decoding costs time, and most input is nowhere near the limit.
  if (sum(workloads, roughCount) <= MAX_WANTED_PODS) return undefined;
  const shares = new Map<string, number>();
  let total = 0;
  for (const document of workloads) {
    try {
      const object = receive(document.value, { namespace });
      const [id, share] = [`${object.kind} ${keyOf(object)}`, shareOf(object)];
      if (share > MAX_WANTED_PODS) continue;
      total += share - (shares.get(id) ?? 0);
      shares.set(id, share);
      enforceTotal(object, total);
    } catch (error) {
      if (error instanceof LimitError) return { document, error };
      // The intake reports what else is wrong.
      if (!(error instanceof PodlabError)) throw error;
    }
  }
}

function roughCount({ value }: Document): number {
  const { spec } = value as KubeObject & { spec?: { replicas?: unknown; parallelism?: unknown } };
  const count = spec?.replicas ?? spec?.parallelism;
  return typeof count === "number" ? count : 1;
}
