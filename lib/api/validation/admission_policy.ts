/** Policies and their bindings. Models pkg/apis/admissionregistration/validation. */
import { type CelType, compileCel, type Declarations } from "../cel/compile.ts";
import type {
  MatchResources,
  ResourceRule,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from "../types.ts";
import type { Field } from "./field.ts";
import { checkLabelSelector } from "./metadata.ts";
import { dnsSubdomainProblems, pathSegmentProblems, qualifiedNameProblems } from "./names.ts";

const fieldsOf = (type: CelType, names: string): Declarations =>
  Object.fromEntries(names.split(" ").map((name) => [name, type]));

const DECLARED: Declarations = {
  object: "dyn",
  oldObject: "dyn",
  namespaceObject: fieldsOf("?", "metadata spec status"),
  request: {
    ...fieldsOf("string", "name namespace operation subResource requestSubResource"),
    ...fieldsOf(fieldsOf("string", "group version kind"), "kind requestKind"),
    ...fieldsOf(fieldsOf("string", "group version resource"), "resource requestResource"),
    userInfo: { username: "string", uid: "string", groups: "?", extra: "?" },
    dryRun: "bool",
    options: "dyn",
  },
};

export function checkAdmissionPolicy({ metadata, spec }: ValidatingAdmissionPolicy, root: Field): void {
  const field = root.at("spec");
  const { paramKind, matchConstraints, variables = [], validations = [], auditAnnotations = [] } = spec;
  field.at("failurePolicy").optionalOneOf(spec.failurePolicy, "Fail", "Ignore");
  for (const key of ["apiVersion", "kind"] as const) {
    if (paramKind && !paramKind[key]) field.at("paramKind").at(key).required();
  }
  if (!matchConstraints) field.at("matchConstraints").required();
  else {
    checkMatch(matchConstraints, field.at("matchConstraints"));
    if (!matchConstraints.resourceRules?.length) field.at("matchConstraints").at("resourceRules").required();
  }

  const basic = { ...DECLARED, ...paramKind && { params: "dyn" } };
  const names = new Set<string>();
  field.at("matchConditions").each(spec.matchConditions, ({ name, expression }, item) => {
    checkExpression(expression.trim(), { ...basic, authorizer: "?" }, item.at("expression"), "bool", "");
    item.at("name").requiredAndObeys(name, qualifiedNameProblems);
    if (name) item.at("name").unique(name, names);
  });

  const types: Declarations = Object.create(null);
  const composed = { ...basic, ...variables.length > 0 && { variables: types } };
  const all = { ...composed, authorizer: "?" };
  field.at("variables").each(variables, ({ name, expression }, item) => {
    if (!name.trim()) item.at("name").required("name is not specified");
    else if (!/^[_a-z]\w*$/i.test(name)) item.at("name").invalid(name, "must be a valid CEL identifier");
    const type = checkExpression(expression, all, item.at("expression"));
    types[name] = typeof type === "string" ? type : "?";
  });

  for (
    const list of validations.length + auditAnnotations.length === 0
      ? ["validations", "auditAnnotations"]
      : []
  ) {
    field.at(list).required("validations or auditAnnotations must contain at least one item");
  }
  field.at("validations").each(validations, ({ expression, message, messageExpression, reason }, item) => {
    checkExpression(expression, all, item.at("expression"), "bool");
    if (messageExpression) {
      const declared = { ...composed, params: "dyn" };
      checkExpression(messageExpression, declared, item.at("messageExpression"), "string");
    }
    if (message?.trim().includes("\n")) item.at("message").invalid(message, "must not contain line breaks");
    item.at("reason").optionalOneOf(reason, "Forbidden", "Invalid", "RequestEntityTooLarge");
  });
  const keys = new Set<string>();
  field.at("auditAnnotations").each(auditAnnotations, ({ key, valueExpression }, item) => {
    item.at("key").obeys(`${metadata.name}/${key}`, qualifiedNameProblems);
    const missing = "valueExpression is not specified";
    checkExpression(valueExpression.trim(), all, item.at("valueExpression"), "[string null_type]", missing);
    item.at("key").unique(key, keys);
  });
}

function checkExpression(
  expression: string,
  declared: Declarations,
  field: Field,
  wanted?: "bool" | "string" | "[string null_type]",
  missing = "expression is not specified",
): CelType {
  if (!expression.trim()) return field.required(missing), "?";
  const { type, fault } = compileCel(expression, declared);
  if (fault) field.invalid(expression, fault);
  else if (wanted && typeof type === "string" && type !== "?" && !wanted.includes(type)) {
    field.invalid(
      expression,
      `must evaluate to ${wanted.startsWith("[") ? "one of " : ""}${wanted} but got ${type}`,
    );
  }
  return type;
}

export function checkPolicyBinding({ spec }: ValidatingAdmissionPolicyBinding, root: Field): void {
  const field = root.at("spec");
  const { paramRef, matchResources, validationActions: actions = [] } = spec;
  field.at("policyName").requiredAndObeys(spec.policyName, dnsSubdomainProblems);
  if (paramRef) {
    const [{ name, selector }, ref] = [paramRef, field.at("paramRef")];
    if (name) ref.at("name").obeys(name, pathSegmentProblems);
    for (const key of name && selector ? ["name", "selector"] : []) {
      ref.at(key).forbidden("name and selector are mutually exclusive");
    }
    checkLabelSelector(selector, ref.at("selector"));
    if (!name && !selector) ref.required("one of name or selector must be specified");
    ref.at("parameterNotFoundAction").requiredOneOf(paramRef.parameterNotFoundAction, ["Deny", "Allow"]);
  }
  if (matchResources) checkMatch(matchResources, field.at("matchResources"));
  const [list, seen] = [field.at("validationActions"), new Set<string>()];
  list.each(actions, (action, item) => {
    item.oneOf(action, ["Audit", "Deny", "Warn"]);
    item.unique(action, seen);
  });
  if (seen.has("Deny") && seen.has("Warn")) {
    const why =
      "repeating the same validation failure information in the API response and headers serves no purpose";
    list.invalid(actions, `must not contain both Deny and Warn (${why})`);
  }
  if (seen.size === 0) list.required("at least one validation action is required");
}

function checkMatch(match: MatchResources, field: Field): void {
  field.at("matchPolicy").optionalOneOf(match.matchPolicy, "Equivalent", "Exact");
  checkLabelSelector(match.namespaceSelector, field.at("namespaceSelector"));
  checkLabelSelector(match.objectSelector, field.at("objectSelector"));
  field.at("resourceRules").each(match.resourceRules, checkRule);
  field.at("excludeResourceRules").each(match.excludeResourceRules, checkRule);
}

function checkRule(rule: ResourceRule, field: Field): void {
  const checkList = (key: "operations" | "apiGroups" | "apiVersions", noun: string): Field => {
    const list = rule[key] ?? [];
    if (list.length === 0) field.at(key).required();
    if (list.length > 1 && list.includes("*")) {
      field.at(key).invalid(list, `if '*' is present, must not specify other ${noun}`);
    }
    return field.at(key);
  };
  const names = new Set<string>();
  field.at("resourceNames").each(rule.resourceNames, (name, item) => {
    item.obeys(name, pathSegmentProblems);
    item.unique(name, names);
  });
  checkList("operations", "operations")
    .each(rule.operations, (each, item) => item.oneOf(each, ["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]));
  checkList("apiGroups", "API groups");
  checkList("apiVersions", "API versions").each(rule.apiVersions, (each, item) => each || item.required());

  const [{ resources = [] }, list] = [rule, field.at("resources")];
  if (resources.length === 0) list.required();
  list.each(resources, (each, item) => each || item.required());
  if (resources.length > 1 && resources.includes("*/*")) {
    list.invalid(resources, "if '*/*' is present, must not specify other resources");
  }
  // The API server looks only at the last entry that has no subresource.
  if (resources.includes("*") && resources.findLast((each) => each && !each.includes("/")) !== "*") {
    list.invalid(resources, "if '*' is present, must not specify other resources without subresources");
  }
  field.at("scope").optionalOneOf(rule.scope, "*", "Cluster", "Namespaced");
}
