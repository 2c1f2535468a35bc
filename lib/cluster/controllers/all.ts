import { demandController } from "../demand.ts";
import type { Controller } from "../world.ts";
import { daemonSetController } from "./daemon_set/daemon_set.ts";
import { deploymentController } from "./deployment/deployment.ts";
import { disruptionController } from "./disruption.ts";
import { ephemeralVolumes } from "./ephemeral_volumes.ts";
import { garbageCollector } from "./garbage_collector.ts";
import { hpaController } from "./hpa/hpa.ts";
import { jobExpiry } from "./job/expiry.ts";
import { jobController } from "./job/job.ts";
import { kubeletAdmission } from "./kubelet/admission.ts";
import { kubeletPodWorker } from "./kubelet/pod_worker.ts";
import { kubeletResources } from "./kubelet/resources.ts";
import { namespaceController } from "./namespace.ts";
import { nodeLifecycle } from "./node_lifecycle.ts";
import { nodeMonitor } from "./node_monitor.ts";
import { nodeTainter } from "./node_tainter.ts";
import { podCollector } from "./pod_collector.ts";
import { provisioner } from "./provisioner.ts";
import { quotaController } from "./quota.ts";
import { replicaSetController, replicationController } from "./replica_set.ts";
import { scheduler } from "./scheduler.ts";
import { statefulSetController } from "./stateful_set/stateful_set.ts";
import { storageProtection } from "./storage_protection.ts";
import { taintEviction } from "./taint_eviction.ts";
import { volumeBinder } from "./volumes.ts";

/** Every control loop, in the order of their turns: those that make pods, then those that place and run them. */
export const CONTROLLERS: Controller[] = [
  // First, so that a sync sees nothing else that happens at its instant, whether or not the HPA was asleep.
  hpaController,
  namespaceController,
  garbageCollector,
  nodeMonitor,
  nodeLifecycle,
  nodeTainter,
  podCollector,
  deploymentController,
  replicaSetController,
  replicationController,
  daemonSetController,
  statefulSetController,
  jobExpiry,
  jobController,
  ephemeralVolumes,
  storageProtection,
  volumeBinder,
  provisioner,
  scheduler,
  kubeletPodWorker,
  kubeletAdmission,
  demandController,
  kubeletResources,
  // After the kubelets, which turn away a new pod that does not tolerate a NoExecute taint.
  taintEviction,
  disruptionController,
  quotaController,
];
