/** `kubectl describe`'s text for any object. */
import { kindOf } from "../../../api/schema/kinds.ts";
import type { KubeObject } from "../../../api/types.ts";
import { own } from "../../../base/records.ts";
import { listEvents } from "../../../client/events.ts";
import { eventAge } from "../columns/cluster.ts";
import { describeAutoscaler } from "./autoscalers.ts";
import { describeConfigMap, describeSecret } from "./config.ts";
import type { Context } from "./context.ts";
import { describeAnything } from "./generic.ts";
import { layOut, type Lines, section, table } from "./layout.ts";
import { describeNode } from "./nodes.ts";
import { describePod } from "./pods.ts";
import * as policy from "./policy.ts";
import { describeService } from "./services.ts";
import * as storage from "./storage.ts";
import * as workloads from "./workloads.ts";

/** A method, so that each describer may take the type of its own kind. */
interface Describer {
  describe(object: KubeObject, context: Context): Lines;
}

const DESCRIBERS: Record<string, Describer["describe"]> = {
  ConfigMap: describeConfigMap,
  CronJob: workloads.describeCronJob,
  DaemonSet: workloads.describeDaemonSet,
  Deployment: workloads.describeDeployment,
  HorizontalPodAutoscaler: describeAutoscaler,
  Job: workloads.describeJob,
  LimitRange: policy.describeLimitRange,
  Namespace: policy.describeNamespace,
  Node: describeNode,
  PersistentVolume: storage.describeVolume,
  PersistentVolumeClaim: storage.describeClaim,
  Pod: describePod,
  PodDisruptionBudget: policy.describeBudget,
  PriorityClass: policy.describePriorityClass,
  ReplicaSet: workloads.describeReplicaSet,
  ReplicationController: workloads.describeReplicationController,
  ResourceQuota: policy.describeQuota,
  Secret: describeSecret,
  Service: describeService,
  StatefulSet: workloads.describeStatefulSet,
  StorageClass: storage.describeStorageClass,
};

const WITHOUT_EVENTS = ["LimitRange", "Namespace", "ResourceQuota", "Secret"];

export function describeObject(context: Context, object: KubeObject, showEvents: boolean): string {
  const { id } = kindOf(object);
  const describe = own(DESCRIBERS, id) ?? describeAnything;
  return layOut([
    describe(object, context),
    showEvents && !WITHOUT_EVENTS.includes(id) && eventLines(context, object),
  ]);
}

function eventLines({ client, now }: Context, { metadata }: KubeObject): Lines {
  const rows = listEvents(client, undefined, `involvedObject.uid=${metadata.uid}`).map((event) => [
    event.type,
    event.reason,
    eventAge(event, now),
    event.source.component,
    event.message.trim(),
  ]);
  const rules = ["----", "------", "----", "----", "-------"];
  return section("Events", table(["Type", "Reason", "Age", "From", "Message"], rows, rules));
}
