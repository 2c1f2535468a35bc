/** Ideas for a pod that admission refuses. */
import { type LimitViolation, limitViolations } from "../../admission/limit_range_bounds.ts";
import { type QuotaRefusal, quotaRefusal } from "../../admission/quota.ts";
import { totalsOf } from "../../admission/quota_tally.ts";
import { byKey } from "../../api/metadata.ts";
import { allContainers } from "../../api/pods.ts";
import { formatQuantity, parseQuantity } from "../../api/quantity.ts";
import { amountIn, formatAmount, toAmount } from "../../api/resources.ts";
import type { KubeObject, LimitRange, Pod, PodSpec, ResourceRequirements } from "../../api/types.ts";
import { admissionRequest } from "../../apiserver/admission.ts";
import { currentTally } from "../../apiserver/quotas.ts";
import { sum } from "../../base/numbers.ts";
import { own } from "../../base/records.ts";
import type { World } from "../../world/world.ts";
import type { Change, Ladder } from "./change.ts";
import { lowerBy, resourcesPatch, setResource, type Side } from "./resources.ts";

/** For a container that must state an amount and gives no hint of one. */
const MODEST: Record<string, string> = { cpu: "100m", memory: "128Mi" };

/** In the order of admission, which stops at its first objection. */
export function ideasForRefusal(world: World, sent: Pod, missing: number): Ladder[] {
  const classes = missingClasses(world, sent.spec);
  if (classes.length > 0) return classes.map((change) => [change]);
  const pod = world.admission.mutate(sent, world.store, undefined, admissionRequest(world)) as Pod;
  const { namespace } = pod.metadata;
  const bounds = world.store.list("LimitRange", namespace).flatMap((range) =>
    limitViolations(pod, range).flatMap((violation) => forBound(pod.spec, range, violation))
  );
  const limits = [...limitsBelowRequests(pod.spec), ...bounds];
  if (limits.length > 0) return limits.map((change) => [change]);
  const quotas = world.store.list("ResourceQuota", namespace).sort(byKey);
  const write = { object: pod, now: world.now };
  const refusal = quotaRefusal(write, quotas, (quota) => totalsOf(currentTally(world, quota)));
  if (!refusal) return [];
  if (refusal.unspecified.length > 0) return [[stateAmounts(pod.spec, refusal)]];
  return [
    [raiseQuota(world.store.get("ResourceQuota", namespace, refusal.quota)!, refusal, missing)],
    ...refusal.exceeded.map((row) => lowerToQuota(pod.spec, row, missing)),
  ];
}

function missingClasses({ store }: World, { priorityClassName, runtimeClassName }: PodSpec): Change[] {
  if (priorityClassName && !store.get("PriorityClass", "", priorityClassName)) {
    const metadata = { name: priorityClassName };
    const object = { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata, value: 0 };
    const words = ["create", "priorityclass", priorityClassName, "--value=0"];
    const summary = `Create the PriorityClass ${priorityClassName}`;
    return [{ type: "create", summary, objects: [object], words }];
  }
  if (runtimeClassName && !store.get("RuntimeClass", "", runtimeClassName)) {
    const metadata = { name: runtimeClassName };
    const object = { apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", metadata, handler: "runc" };
    return [{ type: "create", summary: `Create the RuntimeClass ${metadata.name}`, objects: [object] }];
  }
  return [];
}

/** A LimitRange's default limit can fall below a container's own request. */
function limitsBelowRequests(spec: PodSpec): Change[] {
  return allContainers(spec).flatMap((container) => {
    const { requests, limits = {} } = container.resources ?? {};
    return Object.keys(limits).filter((name) => amountIn(limits, name) < amountIn(requests, name))
      .map((name) => setResource(spec, container, "limits", name, amountIn(requests, name)));
  });
}

function forBound(spec: PodSpec, range: LimitRange, violation: LimitViolation): Change[] {
  const { type, resource, bound } = violation;
  const items = range.spec?.limits ?? [];
  const item = items.find((each) => each.type === type && own(each[bound], resource) !== undefined)!;
  const containers = allContainers(spec).filter(({ name }) => name === (violation.container ?? name));
  const limit = sum(containers, ({ resources }) => amountIn(resources?.limits, resource));
  const allowed = amountIn(item[bound], resource);
  if (bound === "min") return [setResource(spec, containers[0], "requests", resource, allowed)];
  if (limit === 0) {
    return bound === "max" ? [setResource(spec, containers[0], "limits", resource, allowed)] : [];
  }
  if (bound === "maxLimitRequestRatio") {
    const ratio = amountIn({ cpu: item[bound]![resource] }, "cpu") / 1000;
    return [setResource(spec, containers[0], "requests", resource, Math.ceil(limit / ratio))];
  }
  // A request can be above a default limit, and then it is the request that breaks the bound.
  const asked = Math.max(limit, sum(containers, ({ resources }) => amountIn(resources?.requests, resource)));
  const max = { ...item.max, [resource]: formatAmount(resource, asked) };
  const raise: Change = {
    type: "patch",
    summary: `Raise the ${resource} maximum of LimitRange ${range.metadata.name} to ${max[resource]}`,
    target: range,
    patch: { spec: { limits: items.map((each) => each === item ? { ...item, max } : each) } },
  };
  return [
    ...containers.length > 1
      ? lowerBy(spec, "limits", resource, limit - allowed)
      : [setResource(spec, containers[0], "limits", resource, allowed)],
    ...asked > allowed ? [raise] : [],
  ];
}

/** `limits.cpu` is the limits' cpu, and a bare `cpu` is the requests'. */
function chargedFor(name: string): [side: Side, resource: string] {
  return [name.startsWith("limits.") ? "limits" : "requests", name.replace(/^(limits|requests)\./, "")];
}

function stateAmounts(spec: PodSpec, { unspecified }: QuotaRefusal): Change {
  const stated = new Set<string>();
  const patch = resourcesPatch(spec, ({ name, resources }) => {
    let added: ResourceRequirements | undefined;
    for (const row of unspecified.filter(({ containers }) => containers.includes(name))) {
      const [side, resource] = chargedFor(row.resource);
      const amount = resources?.requests?.[resource] ?? MODEST[resource];
      added = { ...added, [side]: { ...added?.[side], [resource]: amount } };
      stated.add(`${side}.${resource}=${amount}`);
    }
    return added;
  });
  return { type: "podSpec", summary: `Set ${[...stated].join(", ")}`, patch };
}

function raiseQuota(target: KubeObject, { quota, exceeded }: QuotaRefusal, missing: number): Change {
  const hard = exceeded.map(({ resource, requested, used }) => {
    const { nanos, format } = parseQuantity(requested);
    return [resource, formatQuantity({ nanos: parseQuantity(used).nanos + nanos * BigInt(missing), format })];
  });
  return {
    type: "patch",
    summary: `Raise quota ${quota} to ${hard.map((pair) => pair.join("=")).join(", ")}`,
    target,
    patch: { spec: { hard: Object.fromEntries(hard) } },
  };
}

function lowerToQuota(spec: PodSpec, row: QuotaRefusal["exceeded"][number], missing: number): Ladder {
  const [side, resource] = chargedFor(row.resource);
  const [requested, used, limited] = [row.requested, row.used, row.limited].map((text) =>
    toAmount(resource, parseQuantity(text))
  );
  return lowerBy(spec, side, resource, requested - Math.floor((limited - used) / missing));
}
