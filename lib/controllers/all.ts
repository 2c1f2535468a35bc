import { demandController } from "../world/metrics/demand.ts";
import type { Controller } from "../world/world.ts";
import { cronJobController } from "./cron_job/cron_job.ts";
import { daemonSetController } from "./daemon_set/daemon_set.ts";
import { definitionController } from "./definitions.ts";
import { deploymentController } from "./deployment/deployment.ts";
import { disruptionController } from "./disruption.ts";
import { garbageCollector } from "./garbage_collector.ts";
import { hpaController } from "./hpa/hpa.ts";
import { jobExpiry } from "./job/expiry.ts";
import { jobController } from "./job/job.ts";
import { kubeletAdmission } from "./kubelet/admission.ts";
import { kubeletPodWorker } from "./kubelet/pod_worker.ts";
import { kubeletResizes } from "./kubelet/resizes.ts";
import { kubeletResources } from "./kubelet/resources.ts";
import { namespaceController } from "./namespace.ts";
import { nodeLifecycle } from "./nodes/node_lifecycle.ts";
import { nodeMonitor } from "./nodes/node_monitor.ts";
import { nodeTainter } from "./nodes/node_tainter.ts";
import { podCollector } from "./nodes/pod_collector.ts";
import { taintEviction } from "./nodes/taint_eviction.ts";
import { quotaController } from "./quota.ts";
import { replicaSetController, replicationController } from "./replica_set/replica_set.ts";
import { resourceClaimMaker, resourceClaimReleaser } from "./resource_claims.ts";
import { scheduler } from "./scheduler/scheduler.ts";
import { statefulSetController } from "./stateful_set/stateful_set.ts";
import { attachDetach } from "./storage/attach_detach.ts";
import { ephemeralVolumes } from "./storage/ephemeral_volumes.ts";
import { provisioner } from "./storage/provisioner.ts";
import { storageProtection } from "./storage/storage_protection.ts";
import { volumeBinder } from "./storage/volumes.ts";

/** Every control loop, in the order of their turns: those that make pods, then those that place and run them. */
export const CONTROLLERS: Controller[] = [
  // First, so that a sync sees nothing else that happens at its instant, whether or not the HPA was asleep.
  hpaController,
  namespaceController,
  definitionController,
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
  cronJobController,
  jobExpiry,
  jobController,
  ephemeralVolumes,
  storageProtection,
  volumeBinder,
  provisioner,
  resourceClaimReleaser,
  resourceClaimMaker,
  scheduler,
  attachDetach,
  kubeletResizes,
  kubeletPodWorker,
  kubeletAdmission,
  demandController,
  kubeletResources,
  // After the kubelets, which turn away a new pod that does not tolerate a NoExecute taint.
  taintEviction,
  disruptionController,
  quotaController,
];
