/** The Pod Security Standards: each level includes the one below it. */
import { attempt } from "../../lib/api/errors.ts";
import { assert, fc } from "../../lib/dev_deps.ts";
import { Cluster } from "../../mod.ts";
import { securityPods, securityVersions } from "../arbitraries/security.ts";
import { law } from "../law.ts";

const EMPTY = new Cluster({ nodes: "none" });

function admits(level: string, version: string, pod: { metadata?: object }): boolean {
  const cluster = EMPTY.fork();
  const labels = {
    "pod-security.kubernetes.io/enforce": level,
    "pod-security.kubernetes.io/enforce-version": version,
  };
  cluster.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: "team", labels } });
  const metadata = { ...pod.metadata, name: "web", namespace: "team" };
  return !attempt(() => cluster.apply({ apiVersion: "v1", kind: "Pod", ...pod, metadata }));
}

law({
  says: "Whatever Restricted admits, Baseline admits.",
  when: "At the same version of the Pod Security Standards.",
  lesson: "26-no-pod-exists",
  given: fc.record({ pod: securityPods(undefined, 2), version: securityVersions }),
  reaches: { "both admit it": 0.1, "only Baseline admits it": 0.1, "neither admits it": 0.1 },
  holds({ pod, version }, seen) {
    const [restricted, baseline] = ["restricted", "baseline"].map((level) => admits(level, version, pod));
    seen(restricted ? "both admit it" : baseline ? "only Baseline admits it" : "neither admits it");
    assert(baseline || !restricted);
  },
});
