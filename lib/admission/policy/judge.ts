/** What ValidatingAdmissionPolicies say of a request. Models admission/plugin/policy/validating. */
import { type CelVariables, evaluateCel } from "../../api/cel/evaluate.ts";
import { aggregate } from "../../api/errors.ts";
import { matchesSelector } from "../../api/matching/selectors.ts";
import { byKey } from "../../api/metadata.ts";
import { type KindInfo, servedKinds } from "../../api/schema/kinds.ts";
import type {
  KubeObject,
  ValidatingAdmissionPolicy as Policy,
  ValidatingAdmissionPolicyBinding as Binding,
} from "../../api/types.ts";
import { byteLength } from "../../api/validation/names.ts";
import { matchOf, namespaceOf, type PolicyCluster, type PolicyRequest, subjectOf } from "./matching.ts";
import { asCel, requestVariables, type User, withOwnVariables } from "./variables.ts";

export const POLICY = "ValidatingAdmissionPolicy";
export const BINDING = "ValidatingAdmissionPolicyBinding";

/** What one expression, or the search for parameters, came to. */
interface Fault {
  type: "false" | "error" | "params" | "unsupported";
  /** In the policy: `spec.validations[0].expression`. */
  path: string;
  message: string;
  expression?: string;
  reason?: string;
  /** The field that was not there, as the expression writes it. */
  absent?: string;
  /** It denies whatever the binding's actions. */
  isFatal?: boolean;
}

export interface Objection extends Fault {
  policy: Policy;
  /** Absent if the policy is at fault whatever its bindings. */
  binding?: Binding;
  params?: KubeObject;
}

export interface Judgement {
  denials: Objection[];
  warnings: Objection[];
  /** The expressions that Podlab cannot evaluate. Each has its reason as `message`. */
  undecided: Objection[];
  /** The policies that asked who is writing, and what they were told. */
  users: Map<Policy, User>;
}

const LONGEST_MESSAGE = 5 * 1024;

/** Kubernetes takes policies and bindings in no set order. Here they go by name. */
export function judgeRequest(request: PolicyRequest, cluster: PolicyCluster): Judgement {
  const judgement: Judgement = { denials: [], warnings: [], undecided: [], users: new Map() };
  if (request.resource.id === POLICY || request.resource.id === BINDING) return judgement;
  let bindings: Binding[] | undefined;
  for (const policy of cluster.policiesAbout?.(request) ?? cluster.objects.list(POLICY)) {
    const matched = matchOf(policy.spec.matchConstraints, request, cluster);
    if (!matched) continue;
    bindings ??= candidateBindings(request, cluster);
    const own = bindings.filter(bindsTo(policy)).sort(byKey);
    const variables = requestVariables(
      request,
      matched,
      cluster.objects,
      (user) => judgement.users.set(policy, user),
    );
    for (const objection of objectionsOf(policy, own, request, cluster, variables)) {
      const actions = objection.isFatal ? ["Deny"] : objection.binding!.spec.validationActions!;
      if (objection.type === "unsupported") judgement.undecided.push(objection);
      else if (objection.type !== "false" && policy.spec.failurePolicy === "Ignore") continue;
      else if (actions.includes("Deny")) judgement.denials.push(objection);
      else if (actions.includes("Warn")) judgement.warnings.push(objection);
    }
  }
  for (const list of [judgement.denials, judgement.warnings]) list.sort((a, b) => byKey(a.policy, b.policy));
  return judgement;
}

function candidateBindings(request: PolicyRequest, cluster: PolicyCluster): Binding[] {
  const namespace = namespaceOf(request, cluster);
  return (namespace && cluster.bindingsOver?.(namespace)) ?? cluster.objects.list(BINDING);
}

function bindsTo({ metadata }: Policy): (binding: Binding) => boolean {
  return ({ spec }) => spec.policyName === metadata.name;
}

function objectionsOf(
  policy: Policy,
  bindings: Binding[],
  request: PolicyRequest,
  cluster: PolicyCluster,
  variables: CelVariables,
): Objection[] {
  const misconfigured = (message: string): Objection => (
    { type: "params", path: "spec.paramKind", message, isFatal: true, policy }
  );
  const { paramKind } = policy.spec;
  const isNamed = ({ apiVersion, kind }: KindInfo): boolean =>
    apiVersion === paramKind!.apiVersion && kind === paramKind!.kind;
  const kind = paramKind && (servedKinds().find(isNamed) ?? cluster.kinds().find(isNamed));
  if (paramKind && !kind && cluster.objects.list(BINDING).some(bindsTo(policy))) {
    const name = `${paramKind.apiVersion!.replace(/^[^/]*$/, "/$&")}, Kind=${paramKind.kind}`;
    return [
      misconfigured(`failed to configure policy: failed to find resource referenced by paramKind: '${name}'`),
    ];
  }
  return bindings.filter(({ spec }) => matchOf(spec.matchResources, request, cluster)).flatMap((binding) => {
    const found = kind && binding.spec.paramRef ? paramsOf(binding, kind, request, cluster) : [undefined];
    if (typeof found === "string") {
      return [{ ...misconfigured(`failed to configure binding: ${found}`), binding }];
    }
    return found.flatMap((params) =>
      faultsOf(policy, { ...variables, params: () => asCel(params) })
        .map((fault) => ({ ...fault, policy, binding, params }))
    );
  });
}

/** Whether a binding takes `object`, which is of its policy's `paramKind`, by its name or its labels. */
export function selectsParams({ spec: { paramRef } }: Binding, { metadata }: KubeObject): boolean {
  return paramRef?.name
    ? paramRef.name === metadata.name
    : matchesSelector(paramRef?.selector, metadata.labels);
}

/** The parameters, or what is wrong with the binding. */
function paramsOf(
  binding: Binding,
  kind: KindInfo,
  request: PolicyRequest,
  { objects }: PolicyCluster,
): KubeObject[] | string {
  const { name, namespace = subjectOf(request).metadata.namespace, parameterNotFoundAction } = binding.spec
    .paramRef!;
  if (kind.namespaced && !namespace) {
    return "cannot use namespaced paramRef in policy binding that matches cluster-scoped resources";
  }
  if (!kind.namespaced && binding.spec.paramRef!.namespace) {
    return "paramRef.namespace must not be provided for a cluster-scoped `paramKind`";
  }
  const home = kind.namespaced ? namespace : undefined;
  const candidates = name ? [objects.get(kind.id, home, name) ?? []].flat() : objects.list(kind.id, home);
  const found = candidates.filter((object) => selectsParams(binding, object)).sort(byKey);
  return found.length === 0 && parameterNotFoundAction === "Deny"
    ? "no params found for policy binding with `Deny` parameterNotFoundAction"
    : found;
}

function faultsOf(policy: Policy, given: CelVariables): Fault[] {
  const { matchConditions = [], validations = [], auditAnnotations = [] } = policy.spec;
  // Match conditions are not told the namespace.
  const unmet = matchConditions.flatMap(({ expression }, i) =>
    faultIn(expression, `spec.matchConditions[${i}].expression`, { ...given, namespaceObject: null }) ?? []
  );
  if (unmet.some(({ type }) => type === "false")) return [];
  const unknown = unmet.filter(({ type }) => type === "unsupported");
  if (unmet.length > 0 && unknown.length === 0) {
    return [{ ...unmet[0], message: aggregate(unmet.map(({ message }) => message)) }];
  }

  const variables = withOwnVariables(policy, given);
  const failed = validations.flatMap(({ expression, message, messageExpression, reason }, i) => {
    const fault = faultIn(expression, `spec.validations[${i}].expression`, variables);
    if (fault?.type !== "false") return fault ?? [];
    const [computed, unknown] = messageIn(
      messageExpression,
      `spec.validations[${i}].messageExpression`,
      variables,
    );
    return [
      { ...fault, reason, message: computed || message?.trim() || fault.message },
      ...unknown ? [unknown] : [],
    ];
  });
  const broken = auditAnnotations.flatMap(({ valueExpression }, i) => {
    const fault = faultIn(valueExpression, `spec.auditAnnotations[${i}].valueExpression`, variables);
    return fault && fault.type !== "false" ? { ...fault, isFatal: true } : [];
  });
  // A condition that we cannot evaluate matters only if something would come of it.
  return unknown.length > 0 && unmet.length + failed.length + broken.length > unknown.length
    ? unknown
    : [...failed, ...broken];
}

/** Nothing, if the expression is true. */
function faultIn(expression: string, path: string, variables: CelVariables): Fault | undefined {
  const result = evaluateCel(expression, variables);
  if (result.kind === "unsupported") return { type: "unsupported", path, expression, message: result.reason };
  if (result.kind === "error") {
    const message = `expression '${expression}' resulted in error: ${result.message}`;
    return { type: "error", path, expression, message, absent: result.absent };
  }
  if (result.value === true) return undefined;
  return { type: "false", path, expression, message: `failed expression: ${expression.trim()}` };
}

/** A computed message counts only if it is one line of modest length. */
function messageIn(expression: string | undefined, path: string, variables: CelVariables): [string, Fault?] {
  const result = expression ? evaluateCel(expression, variables) : undefined;
  if (result?.kind === "unsupported") {
    return ["", { type: "unsupported", path, expression, message: result.reason }];
  }
  const text = result?.kind === "value" && typeof result.value === "string" ? result.value.trim() : "";
  return [text.includes("\n") || byteLength(text) > LONGEST_MESSAGE ? "" : text];
}
