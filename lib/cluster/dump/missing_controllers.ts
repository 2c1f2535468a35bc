/** The controllers that a dump's pods name and that it lacks, rebuilt so that an evicted pod is replaced. */
import { controllerOf, controllerReference } from "../../api/metadata.ts";
import { isActive } from "../../api/pods.ts";
import { HASH_LABEL } from "../../api/revisions.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { Deployment, KubeObject, Labels, Pod, PodSpec, PodTemplate } from "../../api/types.ts";
import { groupBy, groupsOf, own, without } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import { GENERATION_LABEL } from "../../controllers/daemon_set/pods.ts";
import { REVISION_LABEL } from "../../controllers/shared/revisions.ts";
import { INDEX_LABEL, NAME_LABEL } from "../../controllers/stateful_set/identity.ts";
import type { World } from "../../world/world.ts";
import { type Inference, UNKNOWN_CLAIM } from "./missing_prerequisites.ts";

/** A controller's spec, from its pods, newest first. */
const SPECS = new Map<string, (pods: Pod[]) => object>([
  ["ReplicaSet", (pods) => ({ ...selecting(templateFrom(pods)), replicas: pods.length })],
  ["StatefulSet", statefulSetSpec],
  ["DaemonSet", daemonSetSpec],
]);

/** What was decided for one pod, and would be decided again for the next. */
const DECIDED_FIELDS = ["nodeName", "priority", "preemptionPolicy", "overhead", "ephemeralContainers"];
const DECIDED_LABELS = [REVISION_LABEL, GENERATION_LABEL, NAME_LABEL, INDEX_LABEL];

/** Without the real template, no pod can be known to be out of date. */
const NEVER_ROLLED = { updateStrategy: { type: "OnDelete" } };

export function* missingControllers({ store }: World): Generator<Inference> {
  const created = ({ metadata }: Pod): number => timeOf(metadata.creationTimestamp);
  const orphans = store.list("Pod").filter((pod) => {
    const owner = controllerOf(pod);
    return owner && isActive(pod) && SPECS.has(kindOf(owner).id) &&
      !store.get(owner.kind, pod.metadata.namespace, owner.name);
  }).sort((a, b) => created(b) - created(a));

  const served = new Set<Deployment>();
  for (const pods of groupBy(orphans, (pod) => controllerOf(pod)!.uid).values()) {
    const [{ metadata: { namespace, labels, creationTimestamp } }] = pods;
    const { kind, name, uid } = controllerOf(pods[0])!;
    if (store.get(kind, namespace, name)) continue;
    const metadata = { name, namespace, uid, creationTimestamp, generation: 1 };
    const object: KubeObject = { apiVersion: "apps/v1", kind, metadata, spec: SPECS.get(kind)!(pods) };

    const hash = kind === "ReplicaSet" ? own(labels, HASH_LABEL) : undefined;
    const deployment = hash && store.get("Deployment", namespace, name.slice(0, -hash.length - 1));
    if (deployment) {
      // The newest pods are taken to be of the Deployment's present template.
      const template = served.has(deployment) ? templateFrom(pods) : hashed(deployment.spec.template, hash);
      served.add(deployment);
      object.spec = { ...selecting(template), replicas: pods.length };
      object.metadata.labels = template.metadata?.labels;
      object.metadata.ownerReferences = [controllerReference(deployment)];
    }
    yield { object, evidence: pods[0] };
  }
}

function hashed({ metadata, spec }: PodTemplate, hash: string): PodTemplate {
  return { metadata: { ...metadata, labels: { ...metadata?.labels, [HASH_LABEL]: hash } }, spec };
}

function selecting(template: PodTemplate): object {
  return { selector: { matchLabels: template.metadata?.labels }, template };
}

function templateFrom(pods: Pod[], changes: Partial<PodSpec> = {}): PodTemplate {
  const [{ metadata, spec }] = pods;
  const shared = Object.entries(without(metadata.labels ?? {}, ...DECIDED_LABELS))
    .filter(([key, value]) => pods.every((pod) => own(pod.metadata.labels, key) === value));
  const labels: Labels = Object.fromEntries(shared);
  return { metadata: { labels }, spec: { ...without(spec, ...DECIDED_FIELDS), ...changes } };
}

function statefulSetSpec(pods: Pod[]): object {
  const [{ metadata, spec }] = pods;
  const ordinals = pods.map((pod) => Number(/\d+$/.exec(pod.metadata.name)?.[0] ?? 0)).sort((a, b) => a - b);
  const { perPod = [], shared } = groupsOf(
    spec.volumes ?? [],
    ({ name, persistentVolumeClaim }) =>
      persistentVolumeClaim?.claimName === `${name}-${metadata.name}` ? "perPod" : "shared",
  );
  return {
    ...selecting(templateFrom(pods, { volumes: shared, hostname: undefined, subdomain: undefined })),
    ...NEVER_ROLLED,
    serviceName: spec.subdomain,
    ordinals: { start: ordinals[0] },
    replicas: ordinals.at(-1)! - ordinals[0] + 1,
    volumeClaimTemplates: perPod.map(({ name }) => ({ metadata: { name }, spec: UNKNOWN_CLAIM })),
  };
}

/** A daemon pod's affinity names its one node. The set is held to the nodes of all of them. */
function daemonSetSpec(pods: Pod[]): object {
  const nodeSelectorTerms = pods.flatMap(({ spec: { nodeName, affinity } }) =>
    nodeName
      ? [{ matchFields: [{ key: "metadata.name", operator: "In", values: [nodeName] }] }]
      : affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? []
  );
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
  const affinity = { ...pods[0].spec.affinity, nodeAffinity };
  return { ...selecting(templateFrom(pods, { affinity })), ...NEVER_ROLLED };
}
