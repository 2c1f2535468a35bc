/** Which requests a policy or a binding applies to. Models admission/plugin/policy/matching. */
import { matchesSelector } from "../../api/matching/selectors.ts";
import type { KindInfo } from "../../api/schema/kinds.ts";
import type {
  KubeObject,
  MatchResources,
  Objects,
  ResourceRule,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from "../../api/types.ts";

/** A write, as a policy sees it. A creation has no `old`, and a deletion no `object`. */
export interface PolicyRequest {
  /** In the version that the client asked for. */
  resource: KindInfo;
  subresource?: string;
  object?: KubeObject;
  old?: KubeObject;
  dryRun?: boolean;
  /** The controller that writes, such as `replicaset-controller`. Otherwise a user does. */
  controller?: string;
}

export interface PolicyCluster {
  objects: Objects;
  /** Every version of every kind that is served. */
  kinds(): readonly KindInfo[];
  /** The policies that `mayConcern` the request, from an index. Without it, every policy is tried. */
  policiesAbout?(request: PolicyRequest): ValidatingAdmissionPolicy[];
  /** The bindings whose namespace selector matches, from an index. Without it, every binding is tried. */
  bindingsOver?(namespace: KubeObject): ValidatingAdmissionPolicyBinding[];
}

export function operationOf({ object, old }: PolicyRequest): string {
  return object && old ? "UPDATE" : object ? "CREATE" : "DELETE";
}

export function subjectOf({ object, old }: PolicyRequest): KubeObject {
  return (object ?? old)!;
}

/** The Namespace that a namespace selector is held against. With none, any selector matches. */
export function namespaceOf(request: PolicyRequest, { objects }: PolicyCluster): KubeObject | undefined {
  const { resource: { id, namespaced } } = request;
  const subject = subjectOf(request);
  if (id === "Namespace") return subject;
  return namespaced ? objects.get("Namespace", "", subject.metadata.namespace!) : undefined;
}

/** The resource in the version in which it matches, if it does. */
export function matchOf(
  match: MatchResources | undefined,
  request: PolicyRequest,
  cluster: PolicyCluster,
): KindInfo | undefined {
  const { resource, object, old } = request;
  const { resourceRules = [], excludeResourceRules = [], namespaceSelector = {}, objectSelector = {} } =
    match ?? {};
  const versionIn = (rules: ResourceRule[]): KindInfo | undefined => {
    const fitting = rules.filter((rule) => fitsButForVersion(rule, request));
    const isListed = ({ version }: KindInfo) =>
      fitting.some(({ apiVersions }) => lists(apiVersions, version));
    if (isListed(resource)) return resource;
    if (fitting.length === 0 || match?.matchPolicy === "Exact") return undefined;
    return cluster.kinds().find((kind) => kind.id === resource.id && isListed(kind));
  };
  const matched = resourceRules.length === 0 ? resource : versionIn(resourceRules);
  if (!matched || versionIn(excludeResourceRules)) return undefined;
  const namespace = namespaceOf(request, cluster);
  if (namespace && !matchesSelector(namespaceSelector, namespace.metadata.labels)) return undefined;
  const isSelected = [object, old].some((each) =>
    each && matchesSelector(objectSelector, each.metadata.labels)
  );
  return isSelected ? matched : undefined;
}

function lists(list: string[] | undefined, value: string): boolean {
  return list?.some((each) => each === "*" || each === value) ?? false;
}

/** Equal for requests between which `mayConcern` cannot tell. */
export function sortOf(request: PolicyRequest): string {
  const { resource: { group, plural }, subresource = "" } = request;
  return `${operationOf(request)} ${group} ${plural}/${subresource}`;
}

/** False if the policy matches no request of this sort, whatever its object. */
export function mayConcern({ spec }: ValidatingAdmissionPolicy, request: PolicyRequest): boolean {
  const { resourceRules = [] } = spec.matchConstraints ?? {};
  return resourceRules.length === 0 || resourceRules.some((rule) => fitsSort(rule, request));
}

function fitsButForVersion(rule: ResourceRule, request: PolicyRequest): boolean {
  const { resourceNames = [], scope = "*" } = rule;
  return fitsSort(rule, request) && lists([scope], request.resource.namespaced ? "Namespaced" : "Cluster") &&
    (resourceNames.length === 0 || resourceNames.includes(subjectOf(request).metadata.name));
}

function fitsSort(rule: ResourceRule, request: PolicyRequest): boolean {
  const { resource: { group, plural }, subresource = "" } = request;
  const { resources = [] } = rule;
  return lists(rule.apiGroups, group) && lists(rule.operations, operationOf(request)) &&
    resources.some((each) => {
      const [main, sub = ""] = each.split("/");
      return lists([main], plural) && lists([sub], subresource);
    });
}
