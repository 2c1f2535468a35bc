/** A policy's objection in the API server's words, and as a rule for `why`. */
import { ApiError, type ApiReason, forbidden } from "../../api/errors.ts";
import { cite, type Rule } from "../../api/rules.ts";
import { type Objection, POLICY } from "./judge.ts";
import { type PolicyRequest, subjectOf } from "./matching.ts";

export interface PolicyRule extends Rule {
  objection: Objection;
}

const LONGEST_QUOTE = 300;

function namesOf({ policy, binding }: Objection): string {
  return `${POLICY} '${policy.metadata.name}'${binding ? ` with binding '${binding.metadata.name}'` : ""}`;
}

export function warningOf(objection: Objection): string {
  return `Validation failed for ${namesOf(objection)}: ${objection.message}`;
}

/** The message has only the first denial, as Kubernetes' has. The rules have them all. */
export function refusalOf(request: PolicyRequest, denials: Objection[]): ApiError {
  const [{ resource }, { name }, [first]] = [request, subjectOf(request).metadata, denials];
  const message = `${namesOf(first)} denied request: ${first.message}`;
  return new ApiError(
    (first.reason ?? "Invalid") as ApiReason,
    forbidden(resource, name, message).message,
    [{ path: "", message }],
    { kind: resource.plural, name },
    { rules: denials.map(ruleOf), about: { kind: resource.plural, group: resource.group, name } },
  );
}

function ruleOf(objection: Objection): PolicyRule {
  const { type, policy, binding, params, path } = objection;
  const by = [
    cite(policy, path),
    ...binding ? [cite(binding, type === "params" ? "spec.paramRef" : "spec.validationActions")] : [],
    ...params ? [cite(params)] : [],
  ];
  return { id: `policy.${type}`, text: explain(objection), by, objection };
}

function explain({ type, policy, binding, expression = "", absent }: Objection): string {
  const subject = `Policy ${policy.metadata.name}${
    binding ? `, which binding ${binding.metadata.name} enforces,` : ""
  }`;
  const line = expression.trim().replace(/\s+/g, " ");
  const quoted = `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}...` : line}\``;
  if (type === "false") return `${subject} requires ${quoted}, and that is false.`;
  const closed = "With failurePolicy: Fail, that denies the request.";
  if (type === "error") {
    const gap = absent ? ` It reads ${absent}, which is not set, without testing for it.` : "";
    return `${subject} fails with an error in ${quoted}.${gap} ${closed}`;
  }
  const lack = binding ? "its binding's paramRef gives none" : "the cluster has no such kind";
  return `${subject} takes its parameters from a ${policy.spec.paramKind!.kind}, and ${lack}. ${closed}`;
}
