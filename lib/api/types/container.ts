import type { IntOrString, ResourceList } from "./meta.ts";
import type { SecurityContext } from "./security.ts";

/** One container of a pod. */
export interface Container {
  /** Unique within the pod. */
  name: string;
  /** Podlab never pulls it. */
  image?: string;
  /** Always, IfNotPresent or Never. */
  imagePullPolicy?: string;
  /** Takes the place of the image's entry point. */
  command?: string[];
  /** The command's arguments. */
  args?: string[];
  /** Where its command starts. */
  workingDir?: string;
  /** Single variables. */
  env?: EnvVar[];
  /** Variables from a whole ConfigMap or Secret. */
  envFrom?: { prefix?: string; configMapRef?: KeySource; secretRef?: KeySource }[];
  /** Only those with a `hostPort` bear on placement. */
  ports?: ContainerPort[];
  /** Its requests and limits. */
  resources?: ResourceRequirements;
  /** Whether a resize of `cpu` or `memory` is `NotRequired` to restart it, or must `RestartContainer`. */
  resizePolicy?: { resourceName: string; restartPolicy: string }[];
  /** "Always" makes an init container a sidecar. */
  restartPolicy?: string;
  /** Where the pod's volumes appear. */
  volumeMounts?: { name: string; mountPath: string; readOnly?: boolean; subPath?: string }[];
  /** Where the pod's block volumes appear. */
  volumeDevices?: { name: string; devicePath: string }[];
  /** Decides when it is Ready. */
  readinessProbe?: Probe;
  /** Decides when to restart it. */
  livenessProbe?: Probe;
  /** Holds the other probes back until it passes. */
  startupProbe?: Probe;
  /** What it does before it stops. */
  lifecycle?: {
    postStart?: Pick<Probe, "exec" | "httpGet" | "tcpSocket">;
    preStop?: Pick<Probe, "exec" | "httpGet" | "tcpSocket"> & { sleep?: { seconds: number } };
  };
  /** Whom it runs as, and with what privileges. */
  securityContext?: SecurityContext;
}

/** An environment variable of a container. */
export interface EnvVar {
  /** The variable's name. */
  name: string;
  /** A literal value. */
  value?: string;
  /** Where to look the value up instead. */
  valueFrom?: {
    fieldRef?: { apiVersion?: string; fieldPath: string };
    resourceFieldRef?: { resource: string; divisor?: string };
    configMapKeyRef?: KeySource;
    secretKeyRef?: KeySource;
  };
}

/** Names a ConfigMap or Secret, and perhaps one key in it. */
export interface KeySource {
  /** The ConfigMap's or Secret's name. */
  name?: string;
  /** One of its entries. */
  key?: string;
  /** The entries that become files, if not all. */
  items?: { key: string; path: string }[];
  /** Whether it may be missing. */
  optional?: boolean;
}

/** Requests and limits. */
export interface ResourceRequirements {
  /** What the scheduler sets aside. */
  requests?: ResourceList;
  /** The most that may be used. */
  limits?: ResourceList;
  /** Those of the pod's `resourceClaims` whose devices it gets. */
  claims?: { name: string; request?: string }[];
}

/** A port of a container. */
export interface ContainerPort {
  /** For Services and probes to refer to. */
  name?: string;
  /** The port inside the pod. */
  containerPort: number;
  /** A port of the node, which only one pod can hold. */
  hostPort?: number;
  /** The node's address for `hostPort`; by default, all of them. */
  hostIP?: string;
  /** TCP, UDP or SCTP. */
  protocol?: string;
}

/** A health check. */
export interface Probe {
  /** Probes by running a command. */
  exec?: { command?: string[] };
  /** Probes by an HTTP request. */
  httpGet?: { path?: string; port: IntOrString; host?: string; scheme?: string };
  /** Probes by opening a connection. */
  tcpSocket?: { port: IntOrString; host?: string };
  /** Probes by a gRPC health check. */
  grpc?: { port: number; service?: string };
  /** The wait before the first try. */
  initialDelaySeconds?: number;
  /** How long a try may take. */
  timeoutSeconds?: number;
  /** The time between tries. */
  periodSeconds?: number;
  /** How many tries in a row must pass. */
  successThreshold?: number;
  /** How many tries in a row must fail. */
  failureThreshold?: number;
  /** How long the container may take to stop once this probe has failed. */
  terminationGracePeriodSeconds?: number;
}

/** What became of a container. */
export interface ContainerStatus {
  /** The container's name. */
  name: string;
  /** The image that it runs. */
  image?: string;
  /** The runtime's name for the image. */
  imageID?: string;
  /** The runtime's name for the container. */
  containerID?: string;
  /** Whether it can serve. */
  ready: boolean;
  /** Whether it runs and is past its startup probe. */
  started?: boolean;
  /** How often the kubelet has restarted it. */
  restartCount: number;
  /** What it does now. */
  state?: ContainerState;
  /** How its previous run ended. */
  lastState?: ContainerState;
  /** The requests and limits in force. */
  resources?: ResourceRequirements;
  /** The requests that the kubelet admitted. */
  allocatedResources?: ResourceList;
  /** Its mounts. */
  volumeMounts?: { name: string; mountPath: string; readOnly?: boolean }[];
}

/** Exactly one of waiting, running and terminated. */
export interface ContainerState {
  /** Set before a run, as in CrashLoopBackOff. */
  waiting?: { reason?: string; message?: string };
  /** Set during a run. */
  running?: { startedAt?: string };
  /** Set after a run. */
  terminated?: {
    exitCode: number;
    signal?: number;
    reason?: string;
    message?: string;
    startedAt?: string;
    finishedAt?: string;
  };
}
