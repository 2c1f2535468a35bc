/** Turns what a rule makes into a manifest that the API server takes, marked as a stand-in. */
import { decodeObject } from "../../api/decode/decode.ts";
import { receive } from "../../api/receive.ts";
import type { KubeObject } from "../../api/types.ts";
import { PodlabError } from "../../base/errors.ts";
import { hashText } from "../../base/hash.ts";
import { asFields, type Fields, goText, isRecord, without } from "../../base/records.ts";
import { SCALES_TO_ZERO, STANDS_FOR } from "../stand_ins.ts";
import type { OperatorRule } from "./rule.ts";
import { ruleFault } from "./template.ts";
import { along, child, plain, type Traced } from "./traced.ts";

export const STAND_IN_LABEL = "podlab/stand-in";

const VERSIONS = new Map([
  ["Deployment", "apps/v1"],
  ["StatefulSet", "apps/v1"],
  ["ReplicaSet", "apps/v1"],
  ["DaemonSet", "apps/v1"],
  ["PodDisruptionBudget", "policy/v1"],
  ["HorizontalPodAutoscaler", "autoscaling/v2"],
]);

export function makesPods({ apiVersion }: KubeObject): boolean {
  return apiVersion === "apps/v1";
}

export function manifestOf(made: Traced, resource: KubeObject, rule: OperatorRule): KubeObject {
  const fields = asFields(plain(made));
  const apiVersion = VERSIONS.get(goText(fields.kind));
  if (!apiVersion) {
    const message = `must be one of ${[...VERSIONS.keys()].join(", ")}`;
    throw ruleFault(rule.document, child(made, "kind").rulePath ?? "makes", message);
  }
  const label = `${resource.kind}/${resource.metadata.name}`;
  const given = asFields(fields.metadata);
  const { name = resource.metadata.name } = given;
  const annotations: Fields = { ...asFields(given.annotations), [STANDS_FOR]: label };
  let spec = asFields(fields.spec);
  if (apiVersion === "apps/v1") {
    spec = selecting(spec, { [STAND_IN_LABEL]: hashText(`${label} ${goText(name)}`, 0).toString(36) }, rule);
  } else if (spec.minReplicas === 0) {
    spec = { ...spec, minReplicas: 1 };
    annotations[SCALES_TO_ZERO] = "true";
  }
  const metadata = { ...given, name, namespace: resource.metadata.namespace, annotations };
  return withoutUnknown({ ...fields, apiVersion, metadata, spec } as unknown as KubeObject, made, rule);
}

function selecting(spec: Fields, mark: Fields, rule: OperatorRule): Fields {
  const template = asFields(spec.template);
  const metadata = asFields(template.metadata);
  return {
    ...spec,
    selector: { matchLabels: mark },
    template: {
      ...template,
      metadata: { ...metadata, labels: { ...asFields(metadata.labels), ...mark } },
      spec: completed(asFields(template.spec), rule),
    },
  };
}

/** An operator often fills in names, images and volumes itself. */
function completed(given: Fields, { addsVolumes }: OperatorRule): Fields {
  const spec = without(given, "restartPolicy", "activeDeadlineSeconds");
  const listed = (value: unknown): Fields[] => Array.isArray(value) ? value.filter(isRecord) : [];
  const mounted = new Set<unknown>();
  for (const key of ["containers", "initContainers"].filter((key) => Array.isArray(spec[key]))) {
    spec[key] = listed(spec[key]).map((container, i) => {
      for (const { name } of listed(container.volumeMounts)) mounted.add(name);
      return { name: `${key.slice(0, -1).toLowerCase()}-${i}`, image: "unknown", ...container };
    });
  }
  for (const { name } of listed(spec.volumes)) mounted.delete(name);
  if (addsVolumes && mounted.size > 0) {
    spec.volumes = [...listed(spec.volumes), ...[...mounted].map((name) => ({ name, emptyDir: {} }))];
  }
  return spec;
}

/** Drops the operator's own additions to what was copied. An unknown field that the rule spells out is its fault. */
function withoutUnknown(manifest: KubeObject, made: Traced, rule: OperatorRule): KubeObject {
  const unknown: string[] = [];
  let object: KubeObject;
  try {
    receive(manifest, { validation: "warn", warn: (_, field) => void (field && unknown.push(field.path)) });
    object = decodeObject(manifest, "ignore").object;
  } catch (error) {
    // Applying it reports the fault at the resource's own field.
    if (error instanceof PodlabError) return manifest;
    throw error;
  }
  for (const path of unknown) {
    const { node: { rulePath }, rest } = along(made, path).at(-1)!;
    if (rulePath && !rest) throw ruleFault(rule.document, rulePath, `a ${manifest.kind} has no such field`);
  }
  return object;
}
