/** metrics.k8s.io, as metrics-server serves it. */
import { notFound } from "../../api/errors.ts";
import { kindById } from "../../api/schema/kinds.ts";
import type { KubeObject, Node, Pod } from "../../api/types.ts";
import { request } from "../../apiserver/request.ts";
import { timestamp } from "../../base/time.ts";
import { nodeMetrics, podMetrics } from "../../cluster/metrics_server.ts";
import type { Call } from "../http/exchange.ts";
import { answer, outputOf } from "../output/output.ts";

/** metrics-server's usual resolution. */
const WINDOW = "15s";

export function serveMetrics(call: Call): Response {
  const { world, resource, route: { namespace, name }, query } = call;
  const [labelSelector, fieldSelector] = ["labelSelector", "fieldSelector"].map((key) =>
    query.get(key) ?? ""
  );
  const measured = kindById(resource.namespaced ? "Pod" : "Node");
  const options = name === undefined ? { labelSelector, fieldSelector } : undefined;
  const now = timestamp(world.now);
  const all = request(world, { verb: "list", resource: measured, namespace, name, options }).flatMap(
    (object): KubeObject[] => {
      const metrics = resource.namespaced
        ? podMetrics(world, object as Pod)
        : nodeMetrics(world, object as Node);
      const taken = { timestamp: now, window: WINDOW };
      return metrics
        ? [{ ...metrics, metadata: { ...metrics.metadata, creationTimestamp: now }, ...taken }]
        : [];
    },
  );
  const output = outputOf(call);
  if (name === undefined) return answer(output, output.list(all, {}));
  if (all.length === 0) throw notFound({ ...resource, plural: resource.kind.toLowerCase() }, name);
  return answer(output, output.show(all[0]));
}
