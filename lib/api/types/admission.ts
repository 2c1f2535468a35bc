import type { KubeObject, LabelSelector } from "./meta.ts";

/** Which requests are meant. Each list may hold "*". */
export interface ResourceRule {
  /** "" is the core group. */
  apiGroups?: string[];
  /** Such as v1. */
  apiVersions?: string[];
  /** CREATE, UPDATE, DELETE or CONNECT. */
  operations?: string[];
  /** Such as `pods` or `deployments/scale`. */
  resources?: string[];
  /** Any name, if it is left out. */
  resourceNames?: string[];
  /** Namespaced, Cluster or "*". */
  scope?: string;
}

/** The requests that a policy or a binding applies to. */
export interface MatchResources {
  /** A request must match one, if there are any. */
  resourceRules?: ResourceRule[];
  /** A request must match none. */
  excludeResourceRules?: ResourceRule[];
  /** Equivalent lets a rule match a request in another version of its kind. */
  matchPolicy?: string;
  /** On the labels of the object's namespace. */
  namespaceSelector?: LabelSelector;
  /** On the labels of the new object or the old. */
  objectSelector?: LabelSelector;
}

/** Rules in CEL that requests must meet. It does nothing without a binding. */
export interface ValidatingAdmissionPolicy extends KubeObject {
  /** The rules. */
  spec: {
    failurePolicy?: string;
    paramKind?: { apiVersion?: string; kind?: string };
    matchConstraints?: MatchResources;
    matchConditions?: { name: string; expression: string }[];
    variables?: { name: string; expression: string }[];
    validations?: { expression: string; message?: string; messageExpression?: string; reason?: string }[];
    auditAnnotations?: { key: string; valueExpression: string }[];
  };
}

/** Puts a policy into force. */
export interface ValidatingAdmissionPolicyBinding extends KubeObject {
  /** The policy, its parameters, and what a failure leads to. */
  spec: {
    policyName?: string;
    paramRef?: {
      name?: string;
      namespace?: string;
      selector?: LabelSelector;
      parameterNotFoundAction?: string;
    };
    matchResources?: MatchResources;
    validationActions?: string[];
  };
}
