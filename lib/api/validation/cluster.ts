/** Nodes, Namespaces, RuntimeClasses, ConfigMaps and Secrets. */
import { stableJson, without } from "../../base/records.ts";
import type { KubeObject, Labels, Namespace, Node, RuntimeClass } from "../types.ts";
import { hasChanged } from "./changes.ts";
import type { Field } from "./field.ts";
import { checkLabels, finalizerDomainProblems } from "./metadata.ts";
import { cidrProblems, configKeyProblems, dnsLabelProblems, qualifiedNameProblems } from "./names.ts";
import { checkTaints, checkToleration } from "./placement.ts";
import { checkAmount, checkRequirements } from "./resources.ts";
import { asStruct } from "./structs.ts";

type WholeNode = Node & { spec?: { podCIDRs?: string[] } };

export function checkNode({ spec, status }: WholeNode, root: Field, old?: WholeNode): void {
  // The API server does say "metadata" here.
  checkTaints(spec?.taints, root.at("metadata.taints"));
  for (const list of ["capacity", "allocatable"] as const) {
    const amounts = status?.[list];
    for (const name in amounts) checkAmount(name, amounts[name], root.at(`status.${list}.${name}`));
  }
  root.at("spec.podCIDRs").eachObeys(spec?.podCIDRs, cidrProblems);
  if (old?.spec?.podCIDRs && hasChanged(old.spec.podCIDRs, spec?.podCIDRs)) {
    root.at("spec.podCIDRs").forbidden('node updates may not change podCIDR except from "" to valid');
  }
}

export function checkRuntimeClass(runtimeClass: RuntimeClass, root: Field, old?: RuntimeClass): void {
  const { handler, overhead, scheduling } = runtimeClass;
  root.at("handler").obeys(handler, dnsLabelProblems);
  checkRequirements({ limits: overhead?.podFixed }, root.at("overhead"));
  checkLabels(scheduling?.nodeSelector, root.at("scheduling.nodeSelector"));
  root.at("scheduling.tolerations.tolerations").each(scheduling?.tolerations, checkToleration);
  const seen = new Set<string>();
  root.at("scheduling.tolerations").each(scheduling?.tolerations, (toleration, item) => {
    const id = stableJson(without(toleration, "tolerationSeconds"));
    item.unique(id, seen, asStruct(toleration, "Toleration"));
  });
  if (old) root.at("handler").immutable(handler, old.handler);
}

export function checkNamespace({ spec }: Namespace, root: Field): void {
  for (const name of spec?.finalizers ?? []) {
    root.at("spec.finalizers").obeys(name, qualifiedNameProblems);
    root.at("spec.finalizers").obeys(name, finalizerDomainProblems);
  }
}

type DataHolder = KubeObject & { data?: Labels; binaryData?: Labels; immutable?: boolean };

/** A ConfigMap or a Secret. No message quotes a value. */
export function checkData(holder: DataHolder, root: Field, old?: DataHolder): void {
  for (const name of ["immutable", "data", "binaryData"] as const) {
    if (old?.immutable && hasChanged(old[name], holder[name])) {
      root.at(name).forbidden("field is immutable when `immutable` is set");
    }
  }
  for (const name of ["data", "binaryData"] as const) {
    for (const key of Object.keys(holder[name] ?? {})) root.at(name).key(key).obeys(key, configKeyProblems);
  }
}
