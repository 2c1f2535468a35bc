/** What happens to a pod before it is stored: defaults fill its gaps, a LimitRange bounds it, a quota charges it. */
import { sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { ApiError, applyLimitRanges, checkQuota, Cluster, type Pod } from "../../mod.ts";
import {
  container,
  hundreds,
  listOf,
  podOf,
  type Size,
  size,
  tenantPod,
  tenants,
} from "../arbitraries/runtime.ts";
import { law } from "../law.ts";

const pod = (requests: Size, limits: Size = {}, name = "web"): Pod =>
  podOf(name, { containers: [container("app", requests, limits)] });
const range = (item: object): object => ({ spec: { limits: [{ type: "Container", ...item }] } });

/** Every limit is above every request. */
const ceiling = size.map(({ cpu, memory }): Size => ({
  ...cpu && { cpu: cpu + 400 },
  ...memory && { memory: memory + 400 },
}));
const gaps = fc.record({ requests: size, limits: ceiling, defaultRequests: size, defaultLimits: ceiling });

function defaulted(given: object, requests: Size, limits: Size): Pod {
  return applyLimitRanges(given, [range({ defaultRequest: listOf(requests), default: listOf(limits) })])
    .object as Pod;
}

law({
  says:
    "A LimitRange fills only gaps, and a missing request takes the container's own limit before any default.",
  when: "With one LimitRange. A default limit also stands in for a missing default request.",
  lesson: "13-limit-ranges",
  given: gaps,
  reaches: { "a limit beats a default request": 0.03 },
  holds({ requests, limits, defaultRequests, defaultLimits }, seen) {
    seen("a limit beats a default request", !requests.cpu && !!limits.cpu && !!defaultRequests.cpu);
    const { resources } = defaulted(pod(requests, limits), defaultRequests, defaultLimits).spec.containers[0];
    assertEquals({ ...resources?.limits }, listOf({ ...defaultLimits, ...limits }));
    assertEquals(
      { ...resources?.requests },
      listOf({ ...defaultLimits, ...defaultRequests, ...limits, ...requests }),
    );
  },
});

law({
  says: "Defaulting is idempotent: a pod that has had its defaults gains nothing from a second pass.",
  when: "For the API's defaults and a LimitRange's, if the first pass leaves a valid pod.",
  lesson: "13-limit-ranges",
  given: gaps,
  reaches: { "the range set something": 0.2 },
  holds({ requests, limits, defaultRequests, defaultLimits }, seen) {
    const once = defaulted(pod(requests, limits), defaultRequests, defaultLimits);
    seen("the range set something", once.metadata.annotations !== undefined);
    assertEquals(defaulted(once, defaultRequests, defaultLimits), once);
  },
});

law({
  says: "A LimitRange admits a container exactly when it is within the minimum, the maximum and the ratio.",
  when: "For a container, or an init container, that states its request and its limit.",
  lesson: "13-limit-ranges",
  given: fc.record({
    request: hundreds(1, 4),
    factor: fc.constantFrom(1, 2, 3),
    max: hundreds(4, 8),
    init: fc.boolean(),
  }),
  reaches: { "it is admitted on a bound": 0.1, "it is refused": 0.2 },
  holds({ request, factor, max, init }, seen) {
    const bounds = range({
      min: { cpu: "200m" },
      max: { cpu: `${max}m` },
      maxLimitRequestRatio: { cpu: "2" },
    });
    const judged = [container("judged", { cpu: request }, { cpu: request * factor })];
    const spec = init
      ? { containers: pod({ cpu: 300 }, { cpu: 300 }).spec.containers, initContainers: judged }
      : { containers: judged };
    const within = request >= 200 && request * factor <= max && factor <= 2;
    seen(
      "it is admitted on a bound",
      within && (request === 200 || request * factor === max || factor === 2),
    );
    seen("it is refused", !within);
    assertEquals(applyLimitRanges(podOf("web", spec), [bounds]).message === null, within);
  },
});

law({
  says: "A quota admits exactly the pods that fit in what is left, and takes back what is deleted.",
  when: "For pods that state the request, in a namespace whose quota came first.",
  lesson: "14-quotas",
  given: fc.record({
    budget: hundreds(2, 8),
    steps: fc.array(fc.constantFrom(100, 200, 300, "delete" as const), { minLength: 4, maxLength: 10 }),
  }),
  runs: 40,
  reaches: { "a pod is refused": 0.2, "a pod fits exactly": 0.2, "a pod is deleted": 0.2 },
  holds({ budget, steps }, seen) {
    const cluster = new Cluster({ nodes: "none" });
    cluster.apply({
      apiVersion: "v1",
      kind: "ResourceQuota",
      metadata: { name: "team" },
      spec: { hard: { cpu: `${budget}m` } },
    });
    const admitted: { name: string; cpu: number }[] = [];
    const used = (): number => sum(admitted, ({ cpu }) => cpu);
    for (const [index, step] of steps.entries()) {
      const name = `pod-${index}`;
      if (step !== "delete") {
        const fits = used() + step <= budget;
        seen("a pod is refused", !fits);
        seen("a pod fits exactly", used() + step === budget);
        assertEquals(isAdmitted(cluster, pod({ cpu: step }, {}, name)), fits);
        if (fits) admitted.push({ name, cpu: step });
      } else if (admitted.length > 0) {
        seen("a pod is deleted");
        cluster.delete("Pod", admitted.shift()!.name);
      }
      assertEquals(cluster.get("ResourceQuota", "team")?.status?.used?.cpu, used() ? `${used()}m` : "0");
    }
  },
});

function isAdmitted(cluster: Cluster, pod: Pod): boolean {
  try {
    cluster.apply(pod);
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.message.includes("exceeded quota")) return false;
    throw error;
  }
}

law({
  says: "A quota on CPU or memory refuses a pod that does not state it, however much is left.",
  when: "With no pod-level resources and no LimitRange. A limit also states the request.",
  lesson: "14-quotas",
  given: fc.record({
    requests: size,
    limits: ceiling,
    side: fc.constantFrom("requests", "limits"),
    resource: fc.constantFrom("cpu" as const, "memory" as const),
  }),
  reaches: { "it is not stated": 0.05 },
  holds({ requests, limits, side, resource }, seen) {
    const stated = resource in limits || (side === "requests" && resource in requests);
    seen("it is not stated", !stated);
    const quota = { spec: { hard: { [`${side}.${resource}`]: "1T" } } };
    assertEquals(checkQuota(pod(requests, limits), quota, []) === null, stated);
  },
});

law({
  says: "A scoped quota counts and refuses only the unfinished pods in its scope.",
  when: "For the scopes BestEffort and NotBestEffort.",
  lesson: "14-quotas",
  given: fc.record({ pods: tenants, scope: fc.constantFrom("BestEffort", "NotBestEffort"), most: fc.nat(2) }),
  reaches: { "it is refused": 0.1, "a full quota lets it by": 0.1 },
  holds({ pods: [newcomer, finished, ...others], scope, most }, seen) {
    const inScope = ({ qos }: { qos: string }): boolean =>
      (qos === "BestEffort") === (scope === "BestEffort");
    const full = others.filter(inScope).length >= most;
    seen(inScope(newcomer) ? "it is refused" : "a full quota lets it by", full);
    const existing = [{ ...tenantPod(finished), status: { phase: "Succeeded" } }, ...others.map(tenantPod)];
    const refusal = checkQuota(
      tenantPod(newcomer),
      { spec: { hard: { pods: most }, scopes: [scope] } },
      existing,
    );
    assert((refusal !== null) === (full && inScope(newcomer)));
  },
});
