/** Writes the built-in workload that stands in for a custom resource with a pod template and replicas. */
import { decodeObject } from "../../api/decode/decode.ts";
import { inNamespace, isManifest } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { PodlabError } from "../../base/errors.ts";
import { hashText } from "../../base/hash.ts";
import { asFields, type Fields, without } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";
import { currentVersion, type World } from "../../world/world.ts";
import { STANDS_FOR } from "../stand_ins.ts";
import { isValidAlone } from "./own_faults.ts";

const STAND_IN_LABEL = "podlab/stand-in";

/** The documents, with each stand-in right after its custom resource. */
export function withStandIns(world: World, documents: Document[], namespace: string): Document[] {
  if (!documents.some(({ value }) => templateKeyOf(value))) return documents;
  const idOf = (object: KubeObject): string => {
    const { metadata } = inNamespace(object, namespace);
    return `${kindOf(object).id} ${metadata.namespace} ${metadata.name}`;
  };
  const objects = documents.map(({ value }) => value).filter(isManifest);
  const latest = new Map(objects.map((object) => [idOf(object), object]));
  const isTaken = (object: KubeObject): boolean =>
    latest.has(idOf(object)) || currentVersion(world, inNamespace(object, namespace)) !== undefined;

  return documents.flatMap((document) => {
    const [object, key] = [document.value as KubeObject, templateKeyOf(document.value)];
    if (!key || latest.get(idOf(object)) !== object) return [document];
    // One that a dump holds has its pods there already.
    if (currentVersion(world, inNamespace(object, namespace))) return [document];
    const least = objects.find((each) => scales(each, object, namespace));
    const value = standIn(object, key, least && (asFields(least.spec).minReplicas ?? 1));
    if (value && isTaken(value)) value.metadata.name += `-${object.kind.toLowerCase()}`;
    if (!value || isTaken(value) || !isValidAlone(value, namespace)) return [document];
    latest.set(idOf(value), value);
    const lineOf = (path: string): number => document.lineOf(path.replace(/^spec\.template/, `spec.${key}`));
    return [document, { value, file: document.file, line: document.line, lineOf, warnings: [] }];
  });
}

/** The documents have not been checked yet, so any field may hold anything. */
function templateKeyOf(value: unknown): string | undefined {
  const { builtIn, group } = kindOf(value as KubeObject);
  // A custom kind's group has a dot, so any other unknown kind is a misspelt one.
  if (builtIn || !group.includes(".") || !isManifest(value) || !value.metadata.name) return undefined;
  return ["template", "podTemplate"].find((key) =>
    Array.isArray(asFields(asFields(asFields(value.spec)[key]).spec).containers)
  );
}

function scales(autoscaler: KubeObject, target: KubeObject, namespace: string): boolean {
  const { kind, name } = asFields(asFields(autoscaler.spec).scaleTargetRef);
  return autoscaler.kind === "HorizontalPodAutoscaler" && kind === target.kind &&
    name === target.metadata.name &&
    (autoscaler.metadata.namespace || namespace) === (target.metadata.namespace || namespace);
}

/** Undefined if the resource does not say how many pods it wants, or its template is no pod's. */
function standIn(object: KubeObject, key: string, minReplicas: unknown): KubeObject | undefined {
  const { name, namespace } = object.metadata;
  const { replicas: given, selector, volumeClaimTemplates, [key]: template } = asFields(object.spec);
  const kind = /DaemonSet$/.test(object.kind)
    ? "DaemonSet"
    : volumeClaimTemplates
    ? "StatefulSet"
    : "ReplicaSet";
  // What has a selector is modelled on a Deployment, which has one replica unless it says otherwise.
  const replicas = given ?? minReplicas ?? (selector ? 1 : undefined);
  if (typeof replicas !== "number") return undefined;
  const label = `${object.kind}/${name}`;
  const mark = { [STAND_IN_LABEL]: hashText(label, 0).toString(36) };
  const { metadata, spec } = asFields(template);
  const labels = { ...asFields(asFields(metadata).labels), ...mark };
  const manifest = {
    apiVersion: "apps/v1",
    kind,
    metadata: { name, namespace, labels: mark, annotations: { [STANDS_FOR]: label } },
    spec: {
      replicas: replicas > 0 && typeof minReplicas === "number" ? Math.max(replicas, minReplicas) : replicas,
      selector: { matchLabels: mark },
      template: { metadata: { ...asFields(metadata), labels }, spec: completed(asFields(spec)) },
      volumeClaimTemplates,
      podManagementPolicy: "Parallel",
    },
  };
  try {
    // Drops what this kind does not have, and the operator's own additions to the template.
    return decodeObject(manifest, "ignore").object;
  } catch (error) {
    if (error instanceof PodlabError) return undefined;
    throw error;
  }
}

/** An operator often fills in names and images itself. */
function completed(spec: Fields): Fields {
  const containers = (spec.containers as unknown[]).map((container, i) => ({
    name: `container-${i}`,
    image: "unknown",
    ...asFields(container),
  }));
  return { ...without(spec, "restartPolicy", "activeDeadlineSeconds"), containers };
}
