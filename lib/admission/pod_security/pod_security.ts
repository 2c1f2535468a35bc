/** Refuses a pod below its namespace's level, and warns of a workload that would make one. */
import { invalid } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import { allContainers } from "../../api/pods.ts";
import { cite, type Rule } from "../../api/rules.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, Objects, Pod, PodTemplate } from "../../api/types.ts";
import { templateOf } from "../../api/workloads.ts";
import { equal, groupBy, own } from "../../base/records.ts";
import { compareText, plural } from "../../base/text.ts";
import { type AdmissionPlugin, type AdmissionRequest, Refusal } from "../plugin.ts";
import type { Violation } from "./check.ts";
import { LABEL_PREFIX, LEVELS, policyOf, type Standard } from "./labels.ts";
import { violationsOf } from "./standards.ts";

const MOST_PODS_CHECKED = 3000;

export const podSecurity: AdmissionPlugin = {
  validate(object, cluster, old, request) {
    if (request?.subresource) return;
    if (isKind(object, "Namespace")) return checkLabels(object, cluster, old, request?.warn);
    const isPod = isKind(object, "Pod");
    const pod = isPod ? object : request?.warn && templateIn(object);
    const namespace = pod && cluster.get("Namespace", "", object.metadata.namespace!);
    if (!namespace || !hasPolicy(namespace)) return;
    // A pod that exists is judged again only when it is to run another image.
    if (isPod && old && equal(imagesOf(object), imagesOf(old as Pod))) return;
    const { enforce, warn } = policyOf(namespace.metadata.labels);
    const refused = isPod ? violationsOf(pod, enforce) : [];
    if (refused.length > 0) {
      throw new Refusal(`violates ${describe(enforce, refused)}`, ruleFor(namespace, enforce, refused));
    }
    const doubtful = request?.warn ? violationsOf(pod, warn) : [];
    if (doubtful.length > 0) request!.warn!(`would violate ${describe(warn, doubtful)}`);
  },
};

function hasPolicy({ metadata: { labels } }: KubeObject): boolean {
  return own(labels, `${LABEL_PREFIX}enforce`) !== undefined ||
    own(labels, `${LABEL_PREFIX}warn`) !== undefined;
}

function templateIn(object: KubeObject): PodTemplate | undefined {
  const template = kindOf(object).id === "PodTemplate"
    ? (object as { template?: PodTemplate }).template
    : templateOf(object);
  return template?.spec && template;
}

const imagesOf = ({ spec }: Pod): unknown[] => allContainers(spec).map(({ image }) => image);

const nameOf = ({ level, version }: Standard): string => `"${level}:${version}"`;

function describe(standard: Standard, violations: Violation[]): string {
  return `PodSecurity ${nameOf(standard)}: ${
    violations.map(({ reason, detail }) => `${reason} (${detail})`).join(", ")
  }`;
}

function ruleFor(namespace: KubeObject, { level }: Standard, violations: Violation[]): Rule {
  const labels = ["enforce", "enforce-version"].map((name) => LABEL_PREFIX + name)
    .filter((key) => own(namespace.metadata.labels, key) !== undefined);
  return {
    id: "podSecurity",
    text: `Namespace ${namespace.metadata.name} enforces the ${level} level of the Pod Security Standards. ` +
      "That refuses pods, but not the workloads that make them.",
    by: labels.map((key) => cite(namespace, `metadata.labels[${key}]`)),
    fields: violations.flatMap(({ fields }) => fields),
  };
}

function checkLabels(
  namespace: KubeObject,
  cluster: Objects,
  old: KubeObject | undefined,
  warn: AdmissionRequest["warn"],
): void {
  const { name, labels } = namespace.metadata;
  const [{ enforce, faults }, before] = [policyOf(labels), policyOf(old?.metadata.labels)];
  if (faults.length > 0 && !equal(faults, before.faults)) throw invalid(kindOf(namespace), name, faults);
  const isStricter = LEVELS.indexOf(enforce.level) > LEVELS.indexOf(before.enforce.level);
  if (
    !old || !warn || (!isStricter && enforce.version === before.enforce.version) ||
    enforce.level === "privileged"
  ) return;
  for (const warning of warningsAbout(cluster.list("Pod", name), name, enforce)) warn(warning);
}

/** The pods keep running. Those with the same faults share a line. */
function warningsAbout(pods: Pod[], namespace: string, standard: Standard): string[] {
  const checked = oneOfEachFirst(pods.toSorted((a, b) => compareText(a.metadata.name, b.metadata.name)))
    .slice(0, MOST_PODS_CHECKED);
  const byFaults = groupBy(
    checked,
    (pod) => violationsOf(pod, standard).map(({ reason }) => reason).join(", "),
  );
  byFaults.delete("");
  const lines = [...byFaults].map(([faults, alike]) => {
    const [first, ...others] = alike.map(({ metadata }) => metadata.name).sort(compareText);
    return `${first}${others.length > 0 ? ` (and ${plural(others.length, "other pod")})` : ""}: ${faults}`;
  });
  return [
    checked.length < pods.length &&
    `new PodSecurity enforce level only checked against the first ${checked.length} of ${pods.length} existing pods`,
    lines.length > 0 &&
    `existing pods in namespace "${namespace}" violate the new PodSecurity enforce level ${nameOf(standard)}`,
    ...lines.sort(compareText),
  ].filter((line) => line !== false);
}

function oneOfEachFirst(pods: Pod[]): Pod[] {
  const families = [
    ...groupBy(
      pods,
      ({ metadata }) => metadata.ownerReferences?.find((each) => each.controller)?.uid ?? metadata.uid,
    ).values(),
  ];
  const firsts = new Set(families.map(([first]) => first));
  return [...firsts, ...pods.filter((pod) => !firsts.has(pod))];
}
