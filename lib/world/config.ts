/** What a cluster's operator could set, and the defaults of Kubernetes 1.34. Times are seconds. */
import { type AdmissionConfig, DEFAULT_ADMISSION } from "../admission/plugin.ts";
import { DEFAULT_KUBELET, type KubeletConfig } from "../kubelet/config.ts";
import { DEFAULT_SCHEDULER_CONFIG, type SchedulerConfig } from "../scheduler/profile.ts";

export interface ClusterConfig {
  admission: AdmissionConfig;
  scheduler: SchedulerConfig;
  kubelet: KubeletConfig;
  controllers: ControllerConfig;
  /** The API server forgets an event this long after it last happened. */
  eventTtl: number;
  /** Whether the add-on is installed that `kubectl top`, and an HPA's CPU and memory metrics, rely on. */
  metricsServer: boolean;
}

/** Named after the flags of kube-controller-manager. */
export interface ControllerConfig {
  /** The names of the controllers that do not run. */
  disabled: readonly string[];
  hpaSyncPeriod: number;
  /** How long a node may be silent before it is marked Unknown. */
  nodeMonitorGracePeriod: number;
  /** The time between the NoExecute taints of two nodes in a zone, and the same in an unhealthy zone. */
  nodeEvictionPeriod: number;
  secondaryNodeEvictionPeriod: number;
  unhealthyZoneThreshold: number;
  /** An unhealthy zone of at most this many nodes evicts nothing. */
  largeClusterSizeThreshold: number;
  pvClaimBinderSyncPeriod: number;
}

export const DEFAULT_CONFIG: ClusterConfig = {
  admission: DEFAULT_ADMISSION,
  scheduler: DEFAULT_SCHEDULER_CONFIG,
  kubelet: DEFAULT_KUBELET,
  controllers: {
    disabled: [],
    hpaSyncPeriod: 15,
    nodeMonitorGracePeriod: 50,
    nodeEvictionPeriod: 10,
    secondaryNodeEvictionPeriod: 100,
    unhealthyZoneThreshold: 0.55,
    largeClusterSizeThreshold: 50,
    pvClaimBinderSyncPeriod: 15,
  },
  eventTtl: 3600,
  metricsServer: true,
};

/** The settings that differ from the defaults. */
export type ConfigChanges = { [Part in keyof ClusterConfig]?: Partial<ClusterConfig[Part]> };

export function configWith(changes: ConfigChanges = {}): ClusterConfig {
  const { admission, scheduler, kubelet, controllers, eventTtl, metricsServer } = DEFAULT_CONFIG;
  return {
    admission: { ...admission, ...changes.admission },
    scheduler: { ...scheduler, ...changes.scheduler },
    kubelet: { ...kubelet, ...changes.kubelet },
    controllers: { ...controllers, ...changes.controllers },
    eventTtl: changes.eventTtl ?? eventTtl,
    metricsServer: changes.metricsServer ?? metricsServer,
  };
}
