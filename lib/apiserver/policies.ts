/** Puts requests before the ValidatingAdmissionPolicies, after the other plugins and before the quotas. */
import { withAccountToken } from "../admission/policy/account_token.ts";
import { BINDING, judgeRequest, POLICY } from "../admission/policy/judge.ts";
import { mayConcern, type PolicyCluster, type PolicyRequest, sortOf } from "../admission/policy/matching.ts";
import { refusalOf, warningOf } from "../admission/policy/refusal.ts";
import { controllerOf } from "../api/metadata.ts";
import type { KindInfo } from "../api/schema/kinds.ts";
import type { KubeObject, ValidatingAdmissionPolicy } from "../api/types.ts";
import { isScalable } from "../api/workloads.ts";
import type { WriteOptions } from "../api/write_options.ts";
import { entry } from "../base/records.ts";
import { assumed, notSimulated } from "../world/caveats.ts";
import { recordEvent } from "../world/events.ts";
import { defineSelectorLookup } from "../world/lookups.ts";
import { type Index, indexed, type World } from "../world/world.ts";
import { discover } from "./discovery.ts";
import { asScale } from "./scale.ts";

export interface PolicyOptions extends WriteOptions {
  /** A controller changes or deletes something. None here can be refused that, so a denial is only reported. */
  trusted?: boolean;
}

export function hasPolicies({ store, config, hooks }: World): boolean {
  return store.hasAny(BINDING, "") && !hooks.skipsPolicies && !config.admission.disabled.includes(POLICY);
}

const bindingsOver = defineSelectorLookup(
  BINDING,
  ({ spec }) => spec.matchResources?.namespaceSelector ?? {},
);

/** By sort of request, as each is first met. Most writes are of a status, which concerns no policy. */
const policiesBySort: Index<Map<string, ValidatingAdmissionPolicy[]>> = {
  kind: POLICY,
  build: () => new Map(),
  update: (sorts) => sorts.clear(),
};

function policiesAbout(world: World, request: PolicyRequest): ValidatingAdmissionPolicy[] {
  return entry(
    indexed(world, policiesBySort),
    sortOf(request),
    () => world.store.list(POLICY).filter((policy) => mayConcern(policy, request)),
  );
}

/** The cluster as one request's policies see it. */
export function policyCluster(world: World): PolicyCluster {
  let kinds: KindInfo[] | undefined;
  return {
    objects: world.store,
    kinds: () => kinds ??= discover(world),
    policiesAbout: (request) => policiesAbout(world, request),
    bindingsOver: ({ apiVersion, kind, metadata: { name, labels } }) =>
      bindingsOver(world, { apiVersion, kind, metadata: { name, labels } }),
  };
}

/** The account of the controller that makes `object`. */
export function controllerNameOf(object: KubeObject): string | undefined {
  const kind = controllerOf(object)?.kind;
  return kind &&
    `${kind.replace("DaemonSet", "daemon-set").replace(/Controller$/, "").toLowerCase()}-controller`;
}

/** Scale and status are the subresources that Kubernetes' controllers would use for the same change. */
function subresourceOf(object: KubeObject, old: KubeObject): string | undefined {
  if (object.spec === old.spec) return object.status === old.status ? undefined : "status";
  return isScalable(object) && !controllerOf(object) ? "scale" : undefined;
}

/** An update. A policy sees a change of scale as a Scale. */
export function enforceOnUpdate(
  world: World,
  request: Required<Pick<PolicyRequest, "resource" | "object" | "old">> & PolicyRequest,
  options: PolicyOptions,
): void {
  if (!hasPolicies(world)) return;
  const { object, old, subresource = options.trusted ? subresourceOf(object, old) : undefined } = request;
  const scales = subresource === "scale" &&
    { object: asScale(world, request.resource, object), old: asScale(world, request.resource, old) };
  enforcePolicies(world, { ...request, subresource, ...scales }, options);
}

/** Throws the first denial. */
export function enforcePolicies(
  world: World,
  asked: PolicyRequest,
  { warn, dryRun, trusted }: PolicyOptions,
): void {
  if (!hasPolicies(world) || policiesAbout(world, asked).length === 0) return;
  const request = { ...asked, dryRun, ...trusted && { controller: asked.controller ?? "controller" } };
  if (!world.config.admission.disabled.includes("ServiceAccount")) {
    request.object = withAccountToken(request.object, world.store);
    request.old = withAccountToken(request.old, world.store);
  }
  const { denials, warnings, undecided, users } = judgeRequest(request, policyCluster(world));

  const leaveOut = (policy: KubeObject, path: string, message: string): void => {
    if (world.hooks.caveats) notSimulated(world, policy, message, { path });
    else if (warn) warn(`Podlab does not simulate ${POLICY} '${policy.metadata.name}': ${message}`);
    else recordEvent(world, policy, "podlab", "Warning", "NotSimulated", message);
  };
  for (const { policy, path, message } of undecided) {
    leaveOut(policy, path, `${path} is not evaluated: ${message}`);
  }
  if (trusted) {
    const target = [request.resource.plural, request.subresource].filter(Boolean).join("/");
    for (const { policy, path } of denials) {
      leaveOut(policy, path, `${path} would deny a controller's write to ${target}, which is let through`);
    }
    return;
  }
  for (const [policy, { username, groups }] of users) {
    assumed(world, policy, `request.userInfo is ${username}, in ${groups[0]}`);
  }
  for (const message of new Set(warnings.map(warningOf))) warn?.(message);
  if (denials.length > 0) throw refusalOf(request, denials);
}
