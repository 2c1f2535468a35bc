/** Admission policies are in force before the objects that they govern arrive, wherever they stand in the input. */
import { BINDING, POLICY, selectsParams } from "../../admission/policy/judge.ts";
import { attempt } from "../../api/errors.ts";
import { isManifest, receive } from "../../api/receive.ts";
import { isKind } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { hasPolicies } from "../../apiserver/policies.ts";
import { groupBy } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";
import { settle } from "../../world/loop.ts";
import type { World } from "../../world/world.ts";

/** Before the policies come their parameters, what those need, and the nodes. The order is otherwise kept. */
export function policiesFirst(documents: Document[]): Document[] {
  const objectOf = ({ value }: Document) => value as KubeObject;
  const rules = documents.filter((document) => [POLICY, BINDING].includes(objectOf(document).kind));
  if (rules.length === 0) return documents;
  const decoded: KubeObject[] = [];
  for (const { value } of rules) attempt(() => decoded.push(receive(value)));
  const bindings = groupBy(decoded.filter((each) => isKind(each, BINDING)), ({ spec }) => spec?.policyName);
  const policies = groupBy(
    decoded.filter((each) => isKind(each, POLICY)),
    ({ spec }) => spec?.paramKind?.kind,
  );
  const takes = (object: KubeObject): boolean =>
    (policies.get(object.kind) ?? []).some(({ metadata }) =>
      bindings.get(metadata.name)?.some((binding) => selectsParams(binding, object))
    );
  const params = new Set(documents.map(objectOf).filter((object) => isManifest(object) && takes(object)));
  const homes = new Set([...params].map(({ metadata }) => metadata.namespace));
  const early = documents.filter((document) => {
    const object = objectOf(document);
    return params.has(object) || ["CustomResourceDefinition", "Node"].includes(object.kind) ||
      object.kind === "Namespace" && homes.has(object.metadata?.name);
  });
  return [...new Set([...early, ...rules, ...documents])];
}

/** For what Podlab makes because the input takes it for granted, and so was there before any policy. */
export function beforePolicies(world: World, make: () => void): void {
  if (!hasPolicies(world)) return make();
  settle(world);
  world.hooks.skipsPolicies = true;
  try {
    make();
    settle(world);
  } finally {
    world.hooks.skipsPolicies = false;
  }
}
