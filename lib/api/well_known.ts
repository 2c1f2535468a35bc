/** Names that Kubernetes gives a meaning to, and that several layers need. */

export const HOSTNAME_LABEL = "kubernetes.io/hostname";
export const ZONE_LABEL = "topology.kubernetes.io/zone";
export const DEFAULT_SCHEDULER = "default-scheduler";

/** The old way to name a StorageClass. It overrides `spec.storageClassName`. */
export const CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";

/** The two fields of an affinity. */
export const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
export const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

/** The annotation in which an object keeps the manifest that was last applied to it. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** On a ServiceAccount: its pods may use only the Secrets that it lists. */
export const ONLY_LISTED_SECRETS = "kubernetes.io/enforce-mountable-secrets";

/** The release that Podlab models. */
export const KUBERNETES_VERSION = "v1.34.3";
export const CONTROL_PLANE_ROLE = "node-role.kubernetes.io/control-plane";
