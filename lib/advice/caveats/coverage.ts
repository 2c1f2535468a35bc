/**
 * What Podlab makes of every built-in kind and every field of a pod. `check` names whatever a row marks as
 * not simulated, docs/reference/coverage.md is written from these rows, and a test holds them to the API's field table.
 */
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { asFields } from "../../base/records.ts";
import { isManagedElsewhere } from "../../world/jobs.ts";
import type { JobSpec } from "../../api/types.ts";

export interface Row {
  /** "irrelevant" means: to whether pods run. */
  status: "modelled" | "irrelevant" | "not simulated";
  names: string[];
  /** For what is not simulated, the report's words. */
  note: string;
  /** Narrows "not simulated" to some values of a field, or some objects of a kind. */
  only?: { when: string; holds(value: unknown): boolean };
}

const row = (status: Row["status"]) => (names: string, note: string, only?: Row["only"]): Row => ({
  status,
  names: names.split(/\s+/),
  note,
  only,
});
const [modelled, irrelevant, notSimulated] = [row("modelled"), row("irrelevant"), row("not simulated")];

const is = (wanted: unknown): Row["only"] => ({
  when: `it is ${wanted}`,
  holds: (value) => value === wanted,
});

export const KINDS: Row[] = [
  modelled("Pod Node Namespace", "placed, admitted and run"),
  modelled(
    "Deployment ReplicaSet ReplicationController StatefulSet DaemonSet Job CronJob ControllerRevision",
    "their controllers make the pods",
  ),
  modelled("LimitRange ResourceQuota PriorityClass RuntimeClass", "applied at admission"),
  modelled("ServiceAccount", "one that is absent is assumed"),
  modelled("ConfigMap Secret", "one that is absent is assumed, and one that lacks a key holds the pod back"),
  modelled("PersistentVolume PersistentVolumeClaim StorageClass", "bound and provisioned"),
  modelled("HorizontalPodAutoscaler PodDisruptionBudget", "they scale and guard workloads"),
  modelled("Service", "its selector spreads pods, and a quota counts it"),
  modelled("CSINode CSIStorageCapacity VolumeAttachment", "they limit the volumes that a node takes"),
  modelled("CSIDriver", "`attachRequired` and `storageCapacity` count, and every driver is taken to work"),
  modelled(
    "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
    "the scheduler allocates devices",
  ),
  modelled(
    "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding",
    "an expression that cannot be evaluated is named",
  ),
  notSimulated(
    "MutatingWebhookConfiguration ValidatingWebhookConfiguration",
    "no webhook is called",
    // The objects alone do not tell: see webhooks.ts.
    { when: "a webhook matches the input or its pods", holds: () => false },
  ),
  modelled("Binding", "it gives a node to a pod that is there already"),
  irrelevant(
    "CustomResourceDefinition",
    "it gives a custom kind its names, scope and schema",
  ),
  irrelevant("VolumeAttributesClass", "it tunes a volume"),
  irrelevant("Endpoints EndpointSlice Ingress IngressClass IPAddress NetworkPolicy ServiceCIDR", "traffic"),
  irrelevant(
    `Role RoleBinding ClusterRole ClusterRoleBinding CertificateSigningRequest TokenReview SelfSubjectReview
    SubjectAccessReview LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview`,
    "identity and access; whoever applies the input is taken to be allowed to",
  ),
  irrelevant("APIService FlowSchema PriorityLevelConfiguration", "how requests reach the API"),
  irrelevant("ComponentStatus Event Event.events.k8s.io Lease PodTemplate", "records that make no pod"),
];

export const POD_FIELDS: Row[] = [
  modelled("containers initContainers volumes securityContext", "see their own tables"),
  modelled(
    "affinity nodeName nodeSelector schedulingGates tolerations topologySpreadConstraints hostNetwork os",
    "where the pod may go",
  ),
  modelled("resources overhead runtimeClassName", "the room that it takes"),
  modelled("priority priorityClassName preemptionPolicy", "its turn, and whom it preempts"),
  modelled("activeDeadlineSeconds readinessGates restartPolicy terminationGracePeriodSeconds", "its life"),
  modelled("serviceAccount serviceAccountName imagePullSecrets", "what they name is assumed if it is absent"),
  modelled("resourceClaims", "the devices that it needs"),
  modelled("hostIPC hostPID", "Pod Security judges them"),
  irrelevant("automountServiceAccountToken", "what its processes can see"),
  notSimulated("schedulerName", "no other scheduler runs here, so a pod that is left to one gets no node", {
    when: `it is neither ${DEFAULT_SCHEDULER} nor a profile of \`--scheduler-config\``,
    holds: (name) => name !== DEFAULT_SCHEDULER,
  }),
  notSimulated("hostUsers", "hostUsers: false needs nodes that support user namespaces", is(false)),
  notSimulated("setHostnameAsFQDN", "setHostnameAsFQDN fails if the full name is over 64 bytes", is(true)),
  irrelevant("dnsConfig dnsPolicy enableServiceLinks hostAliases hostname subdomain", "names and lookups"),
  irrelevant("shareProcessNamespace", "what its processes can see"),
  irrelevant("ephemeralContainers", "they are added to a pod that runs, and take no room"),
  irrelevant("hostnameOverride", "its feature gate is off in 1.34"),
];

export const CONTAINER_FIELDS: Row[] = [
  modelled("name resources resizePolicy ports", "the room and the host ports that it takes"),
  modelled("image", "every image is taken to exist, and to pull at once"),
  modelled("command args workingDir", "a few commands are followed, and any other runs for good"),
  modelled("env envFrom volumeMounts volumeDevices", "what it needs in order to start"),
  modelled("livenessProbe readinessProbe startupProbe lifecycle restartPolicy", "its life"),
  modelled("securityContext", "see its own table"),
  notSimulated("imagePullPolicy", "imagePullPolicy: Never needs the image on the node already", is("Never")),
  irrelevant("stdin stdinOnce tty terminationMessagePath terminationMessagePolicy", "input and output"),
  irrelevant("restartPolicyRules", "its feature gate is off in 1.34"),
];

/** A pod's and a container's. */
export const SECURITY_FIELDS: Row[] = [
  modelled("runAsNonRoot runAsUser", "root is refused if the spec names it; an image's own user is unknown"),
  modelled("sysctls", "a kubelet rejects an unsafe one, unless its settings allow it"),
  modelled(
    "allowPrivilegeEscalation capabilities privileged procMount seLinuxOptions windowsOptions",
    "Pod Security judges them",
  ),
  notSimulated("appArmorProfile seccompProfile", "a Localhost profile must be on the node already", {
    when: "its type is Localhost",
    holds: (profile) => asFields(profile).type === "Localhost",
  }),
  irrelevant(
    `fsGroup fsGroupChangePolicy readOnlyRootFilesystem runAsGroup seLinuxChangePolicy supplementalGroups
    supplementalGroupsPolicy`,
    "who may use which files",
  ),
];

export const VOLUME_FIELDS: Row[] = [
  modelled("name persistentVolumeClaim ephemeral", "claims, which may tie the pod to some nodes"),
  modelled("configMap secret projected emptyDir", "their keys and sizes count"),
  modelled("image", "every image is taken to exist"),
  irrelevant("downwardAPI", "it always mounts"),
  notSimulated("hostPath", "a hostPath of that type must be on the node already", {
    when: "its type needs the path to exist",
    holds: (source) => /^(Directory|File|Socket|CharDevice|BlockDevice)$/.test(String(asFields(source).type)),
  }),
  notSimulated("nfs iscsi fc", "a volume on a storage server is mounted without asking the server"),
  notSimulated(
    "csi awsElasticBlockStore azureDisk azureFile cinder gcePersistentDisk portworxVolume vsphereVolume",
    "an inline volume needs its CSI driver on the node",
  ),
  notSimulated("flexVolume", "a FlexVolume needs its driver on the node"),
  modelled(
    "cephfs flocker gitRepo glusterfs photonPersistentDisk quobyte rbd scaleIO storageos",
    "a default kubelet of 1.34 cannot mount such a volume, so the pod never starts",
  ),
];

export const JOB_FIELDS: Row[] = [
  modelled("template selector manualSelector parallelism completions completionMode suspend", "its pods"),
  modelled(
    "activeDeadlineSeconds backoffLimit podFailurePolicy podReplacementPolicy ttlSecondsAfterFinished",
    "when it retries and when it ends",
  ),
  notSimulated("backoffLimitPerIndex maxFailedIndexes", "only the whole Job's backoffLimit counts"),
  notSimulated("successPolicy", "successPolicy is ignored, so every index must succeed"),
  notSimulated("managedBy", "the controller in managedBy does not run here, so the Job gets no pods", {
    when: "it names another controller",
    holds: (managedBy) => isManagedElsewhere({ spec: { managedBy } as JobSpec }),
  }),
];

/** `types` are those of the API's field table that each table covers. */
export const COVERAGE: { title: string; types: string[]; rows: Row[] }[] = [
  { title: "Kinds", types: [], rows: KINDS },
  { title: "A pod's spec", types: ["core.v1.PodSpec"], rows: POD_FIELDS },
  { title: "A container", types: ["core.v1.Container"], rows: CONTAINER_FIELDS },
  {
    title: "A security context",
    types: ["core.v1.PodSecurityContext", "core.v1.SecurityContext"],
    rows: SECURITY_FIELDS,
  },
  { title: "A volume", types: ["core.v1.Volume"], rows: VOLUME_FIELDS },
  { title: "A Job's spec", types: ["batch.v1.JobSpec"], rows: JOB_FIELDS },
];
