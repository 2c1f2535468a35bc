/** What a policy's expressions can see. Models admission/plugin/cel. */
import { type CelVariables, evaluateCel } from "../../api/cel/evaluate.ts";
import { type CelMap, type CelValue, fail, fromJson, lack, lazyMap } from "../../api/cel/values.ts";
import { inVersion } from "../../api/schema/conversion.ts";
import { type KindInfo, splitApiVersion } from "../../api/schema/kinds.ts";
import type { KubeObject, Objects, ValidatingAdmissionPolicy } from "../../api/types.ts";
import { entry } from "../../base/records.ts";
import { operationOf, type PolicyRequest, subjectOf } from "./matching.ts";

export interface User {
  username: string;
  groups: string[];
}

export const ADMINISTRATOR: User = { username: "admin", groups: ["system:masters", "system:authenticated"] };

/** Podlab has no accounts. A controller has the one that kubeadm gives it, and anyone else is an administrator. */
function userOf({ controller }: PolicyRequest): User {
  if (!controller) return ADMINISTRATOR;
  return {
    username: `system:serviceaccount:kube-system:${controller}`,
    groups: ["system:serviceaccounts", "system:serviceaccounts:kube-system", "system:authenticated"],
  };
}

/** Every policy looks at the same objects, which no longer change when it does. */
const converted = new WeakMap<object, CelValue>();

export function asCel(object: KubeObject | undefined): CelValue {
  return object ? entry(converted, object, () => fromJson(object)) : null;
}

/** `matched` is the resource in the version that the policy names. `onUser` hears when the user is looked at. */
export function requestVariables(
  request: PolicyRequest,
  matched: KindInfo,
  objects: Objects,
  onUser: (user: User) => void,
): CelVariables {
  const seen = (object?: KubeObject) =>
    object && !isProxy(request) ? inVersion(object, matched.apiVersion) : object;
  const [object, old] = [seen(request.object), seen(request.old)];
  let described: CelValue | undefined;
  return {
    object: () => asCel(object),
    oldObject: () => asCel(old),
    request: () => described ??= describe(request, matched, onUser),
    namespaceObject() {
      const namespace = objects.get("Namespace", "", subjectOf(request).metadata.namespace ?? "");
      return fromJson(
        namespace && { metadata: namespace.metadata, spec: namespace.spec, status: namespace.status },
      );
    },
  };
}

/** Whether the object is of another kind than its resource, as a Scale is. */
function isProxy(request: PolicyRequest): boolean {
  return subjectOf(request).kind !== request.resource.kind;
}

function describe(request: PolicyRequest, matched: KindInfo, onUser: (user: User) => void): CelValue {
  const { apiVersion, kind, metadata: { name, namespace } } = subjectOf(request);
  const kindIn = (resource: KindInfo) => {
    const [group, version] = splitApiVersion(isProxy(request) ? apiVersion : resource.apiVersion);
    return { group, version, kind };
  };
  const resourceIn = ({ group, version, plural }: KindInfo) => ({ group, version, resource: plural });
  const known = fromJson({
    kind: kindIn(matched),
    resource: resourceIn(matched),
    subResource: request.subresource,
    requestKind: kindIn(request.resource),
    requestResource: resourceIn(request.resource),
    requestSubResource: request.subresource,
    name,
    namespace: kind === "Namespace" ? name : namespace,
    operation: operationOf(request),
    userInfo: userOf(request),
    dryRun: request.dryRun ?? false,
  }) as CelMap;
  return lazyMap((key) => {
    if (key === "userInfo") onUser(userOf(request));
    return key === "options" ? lack("it uses request.options") : known.get(key);
  }, known);
}

/** Adds the policy's own `variables`, each of which is evaluated once, when it is first used. */
export function withOwnVariables({ spec }: ValidatingAdmissionPolicy, given: CelVariables): CelVariables {
  const values = new Map<CelValue, CelValue>();
  let variables: CelMap | undefined;
  const find = (name: CelValue): CelValue =>
    entry(values, name, () => {
      const variable = spec.variables?.findLast((each) => each.name === name) ??
        lack(`it uses variables.${name}`);
      const result = evaluateCel(variable.expression, all);
      if (result.kind === "value") return result.value;
      if (result.kind === "unsupported") lack(result.reason);
      return fail(`composited variable "${name}" fails to evaluate: ${result.message}`);
    });
  const all: CelVariables = { ...given, variables: () => variables ??= lazyMap(find) };
  return all;
}
