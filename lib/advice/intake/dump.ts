/** Says what a dump left open, and turns one that lacks its nodes into manifests. */
import { controllerOf } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { isWorkload } from "../../api/workloads.ts";
import { type Fields, groupBy, groupsOf, isRecord, without } from "../../base/records.ts";
import { plural, someOf } from "../../base/text.ts";
import type { Dump } from "../../cluster/dump/read.ts";
import type { Inference } from "../../cluster/dump/missing_prerequisites.ts";
import type { Document } from "../../manifest/documents.ts";
import { BIND_COMPLETED, SELECTED_NODE } from "../../scheduler/volume_matching.ts";
import { type Finding, positionIn } from "../findings.ts";

const AS_ITS_PODS = "rebuilt from their pods";

/** What is assumed of each kind that had to be inferred. */
const ASSUMPTIONS = new Map([
  ["Namespace", "taken to have no labels"],
  ["PriorityClass", "given the priority of their pods"],
  ["RuntimeClass", "given the overhead of their pods"],
  ["PersistentVolumeClaim", "taken to be bound"],
  ["PersistentVolume", "taken to be reachable from every node, though a real disk may be tied to a zone"],
  ["ResourceClaim", "taken to hold no device"],
  ["ResourceClaimTemplate", "taken to ask for no device"],
  ["ReplicaSet", AS_ITS_PODS],
  ["StatefulSet", AS_ITS_PODS],
  ["DaemonSet", AS_ITS_PODS],
]);

export function describeDump(
  { objects, unknown }: Dump,
  inferences: Inference[],
  documents: Map<unknown, Document>,
): Finding[] {
  const findings: Finding[] = [];
  const say = (severity: Finding["severity"], message: string, about?: Document): void =>
    void findings.push({ severity, object: "", rule: "dump", message, ...about && positionIn(about) });

  if (unknown.size > 0) {
    const message = `ignored what Kubernetes 1.34 does not have: ${someOf([...unknown.keys()], 8)}`;
    say("warning", message, documents.get([...unknown.values()][0]));
  }
  for (const [kind, inferred] of groupBy(inferences, ({ object }) => object.kind)) {
    const names = someOf(inferred.map(({ object }) => object.metadata.name));
    say("note", `${kind} objects that the dump lacks are ${ASSUMPTIONS.get(kind)}: ${names}`);
  }
  const { Node: nodes = [], Pod: pods = [] } = groupsOf(objects.keys(), ({ kind }) => kind);
  const nodeNames = new Set(nodes.map(({ metadata }) => metadata.name));
  const strays = (pods as Pod[]).filter((pod) =>
    pod.spec.nodeName && !nodeNames.has(pod.spec.nodeName) && !isFinished(pod)
  );
  if (strays.length > 0) {
    const names = someOf([...new Set(strays.map(({ spec }) => spec.nodeName!))]);
    say("warning", `the dump has ${plural(strays.length, "pod")} on nodes that it lacks: ${names}`);
  }
  if (pods.length === 0 && [...objects.keys()].some(isWorkload)) {
    say("note", "the dump has no pods, so those of its workloads are placed afresh");
  }
  return findings;
}

/**
 * Objects that were dumped without their nodes cannot stand where they stood. They become the manifests
 * that would make them again, less those that a controller among them makes.
 */
export function asManifests(documents: Document[]): Document[] {
  const uids = new Set(documents.map(({ value }) => (value as KubeObject).metadata.uid));
  return documents.flatMap((document) => {
    const object = document.value as KubeObject;
    const owners = object.metadata.ownerReferences;
    const isMade = Array.isArray(owners) && owners.every(Boolean) && uids.has(controllerOf(object)?.uid);
    if (isMade || (object.kind === "Pod" && isFinished(object as Pod))) return [];
    const metadata = without(object.metadata, ...SERVER_METADATA);
    if (isRecord(metadata.annotations)) {
      metadata.annotations = without(metadata.annotations, BIND_COMPLETED, SELECTED_NODE);
    }
    const spec = isRecord(object.spec) ? unassigned(object.kind, object.spec) : object.spec;
    return [{ ...document, value: { ...without(object, "status"), metadata, spec } }];
  });
}

const SERVER_METADATA = ["uid", "resourceVersion", "creationTimestamp", "generation", "managedFields"];

/** A spec without what the dumped cluster decided for it. */
function unassigned(kind: string, spec: Fields): Fields {
  switch (kind) {
    case "Pod":
      return without(spec, "nodeName", "priority", "preemptionPolicy", "overhead");
    case "Job":
      return { ...spec, manualSelector: true };
    case "PersistentVolumeClaim":
      return without(spec, "volumeName");
    case "PersistentVolume":
      return isRecord(spec.claimRef) ? { ...spec, claimRef: without(spec.claimRef, "uid") } : spec;
    case "Service":
      return spec.clusterIP === "None" ? spec : without(spec, "clusterIP", "clusterIPs");
    default:
      return spec;
  }
}
