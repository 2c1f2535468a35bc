/** A ConfigMap, a Secret or a key that a pod needs and that is not there. */
import { cite, type Rule } from "../../api/rules.ts";
import { groupBy } from "../../base/records.ts";
import { someOf } from "../../base/text.ts";
import { entriesOf, type Reference } from "../../kubelet/life/references.ts";
import { requiredUses } from "../caveats/needs.ts";
import type { Change } from "../remedies/change.ts";
import type { Advisor, Plight } from "./advisor.ts";

/** All that the pod needs in vain of one object. */
interface Lack extends Pick<Reference, "kind" | "name"> {
  keys: string[];
  fields: string[];
}

const PLACEHOLDER = "CHANGE-ME";

export const missingReferences: Advisor = {
  rules: (plight) => lacksOf(plight).map((lack) => ruleFor(plight, lack)),
  ideas(plight) {
    const [first, ...more] = lacksOf(plight).map((lack) => supply(plight, lack));
    return first ? [[{ ...first, more }]] : [];
  },
};

function lacksOf({ world, pod }: Plight): Lack[] {
  if (!pod.spec.nodeName || pod.status?.phase !== "Pending") return [];
  const unmet = requiredUses(pod.spec).flatMap((use) => {
    const entries = entriesOf(world.store, pod.metadata.namespace, use, use.volume !== undefined);
    const keys = (use.keys ?? []).filter((key) => !entries || !Object.hasOwn(entries, key));
    return (entries ? keys.length > 0 : !world.hooks.assumesAbsent) ? [{ ...use, keys }] : [];
  });
  return [...groupBy(unmet, ({ kind, name }) => `${kind}/${name}`).values()].map((uses) => ({
    kind: uses[0].kind,
    name: uses[0].name,
    keys: [...new Set(uses.flatMap(({ keys }) => keys))],
    fields: [...new Set(uses.map(({ path }) => `spec.${path}`))],
  }));
}

function ruleFor({ world, pod }: Plight, { kind, name, keys, fields }: Lack): Rule {
  const { namespace } = pod.metadata;
  const object = world.store.get(kind, namespace, name);
  const rule = "A container does not start without it, unless the reference says optional: true.";
  if (!object) {
    const text = `Namespace ${namespace} has no ${kind} ${name}. ${rule}`;
    return { id: "reference.missing", text, fields };
  }
  const held = someOf(Object.keys(object.data ?? {})) || "no data";
  const text = `${kind} ${name} has no key ${keys.join(" or ")}; it has ${held}. ${rule}`;
  return { id: "reference.key", text, by: [cite(object, "data")], fields };
}

function supply({ world, pod }: Plight, { kind, name, keys }: Lack): Change {
  const { namespace } = pod.metadata;
  const target = world.store.get(kind, namespace, name);
  const values = Object.fromEntries(keys.map((key) => [key, PLACEHOLDER]));
  const entries = { [kind === "Secret" ? "stringData" : "data"]: values };
  const named = `the key${keys.length > 1 ? "s" : ""} ${keys.join(", ")}`;
  if (target) return { type: "patch", summary: `Add ${named} to ${kind} ${name}`, target, patch: entries };
  const literals = keys.map((key) => `--from-literal=${key}=${PLACEHOLDER}`);
  return {
    type: "create",
    summary: `Create the ${kind} ${name}${keys.length > 0 ? ` with ${named}` : ""}`,
    objects: [{ apiVersion: "v1", kind, metadata: { name, namespace }, ...entries }],
    words: ["create", ...kind === "Secret" ? ["secret", "generic"] : ["configmap"], name, ...literals],
  };
}
