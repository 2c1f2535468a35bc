/** Ideas against a ValidatingAdmissionPolicy's denial: meet it, mend it, or turn it into a warning. */
import type { Objection } from "../../admission/policy/judge.ts";
import type { PolicyRule } from "../../admission/policy/refusal.ts";
import { parseCel } from "../../api/cel/syntax.ts";
import type { Container } from "../../api/types.ts";
import { asFields, type Fields } from "../../base/records.ts";
import { currentVersion } from "../../world/world.ts";
import type { Change, Ladder } from "../remedies/change.ts";
import { podSpecIn } from "../slips/slip.ts";
import type { Advisor, Plight } from "./advisor.ts";

/** What policies commonly ask for, by the field that they name. Only a trial tells whether one is right. */
const OF_POD: Fields = {
  automountServiceAccountToken: false,
  hostIPC: false,
  hostNetwork: false,
  hostPID: false,
};
const OF_SECURITY_CONTEXT: Fields = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ["ALL"] },
  privileged: false,
  readOnlyRootFilesystem: true,
  runAsNonRoot: true,
  seccompProfile: { type: "RuntimeDefault" },
};
const MODEST = { cpu: "100m", memory: "128Mi" };
const LABEL =
  /labels(?:\.\??(\w+)\b(?!\()|\[\??['"]([\w./-]+)['"])|['"]([\w./-]+)['"]\s+in\s+[\w.]*labels\b/g;

export const policyDenials: Advisor = {
  ideas(plight, rules) {
    const objections = rules.flatMap((rule) => "objection" in rule ? [(rule as PolicyRule).objection] : []);
    if (objections.length === 0) return [];
    const text = objections.flatMap(({ expression, policy }) => [
      expression,
      ...expression?.includes("variables.")
        ? policy.spec.variables?.map((each) => each.expression) ?? []
        : [],
    ]).join("\n");
    const [first, ...more] = [...new Set(objections.flatMap(({ binding }) => binding ?? []))].map((
      target,
    ): Change => ({
      type: "patch",
      summary: `Have binding ${target.metadata.name} warn instead of deny, which stops enforcing the policy`,
      target,
      patch: { spec: { validationActions: ["Warn"] } },
    }));
    return [
      meetInPodSpec(plight, text),
      addLabels(plight, text),
      fewerReplicas(plight, text, objections[0]),
      guardField(objections[0]),
      allowWithoutParams(objections[0]),
      first ? [{ ...first, more }] : [],
    ];
  },
};

function meetInPodSpec({ subject }: Plight, text: string): Ladder {
  const named = (table: Fields): Fields =>
    Object.fromEntries(Object.entries(table).filter(([field]) => new RegExp(`\\b${field}\\b`).test(text)));
  const [pod, securityContext, sides] = [OF_POD, OF_SECURITY_CONTEXT, { limits: 0, requests: 0 }].map(named);
  const words = Object.entries({ ...pod, ...securityContext }).map(([key, value]) =>
    `${key}: ${JSON.stringify(value)}`
  );
  words.push(...Object.keys(sides).map((side) => `CPU and memory ${side}`));
  if (words.length === 0) return [];
  const edit = ({ name, resources }: Container): Fields => {
    const amounts = { ...MODEST, ...resources?.limits, ...resources?.requests };
    const stated = Object.keys(sides).map((
      side,
    ) => [side, { ...amounts, ...asFields(asFields(resources)[side]) }]);
    return {
      name,
      ...Object.keys(securityContext).length > 0 && { securityContext },
      ...stated.length > 0 && { resources: Object.fromEntries(stated) },
    };
  };
  const { containers, initContainers } = podSpecIn(subject)!.spec;
  const edits = Object.keys({ ...securityContext, ...sides }).length > 0 &&
    { containers: containers.map(edit), ...initContainers && { initContainers: initContainers.map(edit) } };
  return [{ type: "podSpec", summary: `Set ${words.join(" and ")}`, patch: { ...pod, ...edits } }];
}

function addLabels({ subject }: Plight, text: string): Ladder {
  const keys = [...new Set([...text.matchAll(LABEL)].map(([, ...forms]) => forms.find(Boolean)!))];
  if (keys.length === 0) return [];
  const metadata = { labels: Object.fromEntries(keys.map((key) => [key, "CHANGE-ME"])) };
  const change = (whom: string, patch: Fields): Change => (
    { type: "patch", summary: `Give ${whom} a label ${keys.join(" and ")}`, target: subject, patch }
  );
  const own = change(`the ${subject.kind}`, { metadata });
  return subject.kind === "Pod" ? [own] : [own, change("its pods", { spec: { template: { metadata } } })];
}

/** The bound is most likely one of the numbers in the expression or its parameters, or one less. */
function fewerReplicas({ world, subject }: Plight, text: string, { params }: Objection): Ladder {
  const { replicas } = asFields(subject.spec);
  if (typeof replicas !== "number" || !text.includes("replicas") || currentVersion(world, subject)) return [];
  const numbers =
    `${text} ${JSON.stringify({ ...params, apiVersion: "", metadata: "" })}`.match(/\b\d+\b/g) ?? [];
  return [...new Set(numbers.flatMap((each) => [Number(each), Number(each) - 1]))]
    .filter((count) => count > 0 && count < replicas).sort((a, b) => b - a).slice(0, 4).map((count) => (
      {
        type: "patch",
        summary: `Lower replicas to ${count}`,
        target: subject,
        patch: { spec: { replicas: count } },
      }
    ));
}

function guardField({ policy, path, expression, absent }: Objection): Ladder {
  const parsed = absent?.startsWith("object.") ? parseCel(absent) : undefined;
  if (!parsed || !("tree" in parsed) || parsed.tree.op !== "." || !path.startsWith("spec.validations")) {
    return [];
  }
  const validations = policy.spec.validations!.map((each) =>
    each.expression === expression
      ? { ...each, expression: `!has(${absent}) || (${expression.trim()})` }
      : each
  );
  const summary = `Have policy ${policy.metadata.name} pass what has no ${absent!.replace("object.", "")}`;
  return [{ type: "patch", summary, target: policy, patch: { spec: { validations } } }];
}

function allowWithoutParams({ type, binding }: Objection): Ladder {
  if (type !== "params" || !binding) return [];
  const summary = `Have binding ${binding.metadata.name} allow requests while it has no parameters`;
  return [{
    type: "patch",
    summary,
    target: binding,
    patch: { spec: { paramRef: { parameterNotFoundAction: "Allow" } } },
  }];
}
