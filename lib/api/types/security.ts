/** The settings that a pod and a container both have. A container's own take precedence. */
export interface SharedSecurityContext {
  /** If true, the kubelet does not start a container as root. */
  runAsNonRoot?: boolean;
  /** The user's number; by default, the image's. */
  runAsUser?: number;
  /** The group's number. */
  runAsGroup?: number;
  /** Which system calls are allowed. */
  seccompProfile?: SecurityProfile;
  /** What AppArmor allows. */
  appArmorProfile?: SecurityProfile;
  /** The SELinux label. */
  seLinuxOptions?: { user?: string; role?: string; type?: string; level?: string };
  /** For Windows nodes only. */
  windowsOptions?: {
    gmsaCredentialSpecName?: string;
    gmsaCredentialSpec?: string;
    runAsUserName?: string;
    hostProcess?: boolean;
  };
}

/** A seccomp or AppArmor profile. */
export interface SecurityProfile {
  /** RuntimeDefault, Localhost or Unconfined. */
  type: string;
  /** Names the node's own profile, for Localhost. */
  localhostProfile?: string;
}

/** The privileges of a pod's containers. */
export interface PodSecurityContext extends SharedSecurityContext {
  /** Kernel parameters. A kubelet rejects a pod with any that it does not allow. */
  sysctls?: { name: string; value: string }[];
  /** The group that owns its volumes. */
  fsGroup?: number;
  /** Always or OnRootMismatch. */
  fsGroupChangePolicy?: string;
  /** More groups for its processes. */
  supplementalGroups?: number[];
  /** Merge or Strict. */
  supplementalGroupsPolicy?: string;
  /** MountOption or Recursive. */
  seLinuxChangePolicy?: string;
}

/** The privileges of one container. */
export interface SecurityContext extends SharedSecurityContext {
  /** If true, it has the privileges of root on the node. */
  privileged?: boolean;
  /** Whether a process may gain more privileges than its parent. */
  allowPrivilegeEscalation?: boolean;
  /** Changes to the runtime's default capabilities. */
  capabilities?: { add?: string[]; drop?: string[] };
  /** Default or Unmasked. */
  procMount?: string;
  /** If true, it can write only to its volumes. */
  readOnlyRootFilesystem?: boolean;
}
