import { withLabelKeysResolved } from "../../api/defaults/label_keys.ts";
import { withCondition } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import { qosClassOf } from "../../api/qos.ts";
import type { Pod } from "../../api/types.ts";
import type { Strategy } from "./strategy.ts";

const GATED = {
  type: "PodScheduled",
  status: "False",
  reason: "SchedulingGated",
  message: "Scheduling is blocked due to non-empty scheduling gates",
  lastProbeTime: null,
};

export const podStrategy: Strategy<Pod> = {
  generational: true,
  onCreate(pod, { now }) {
    pod.spec = withLabelKeysResolved(pod.spec, pod.metadata.labels);
    pod.status = { phase: "Pending", qosClass: qosClassOf(pod.spec) };
    if (pod.spec.schedulingGates?.length) pod.status.conditions = withCondition([], GATED, now);
  },
  gracePeriod(pod, asked) {
    if (!pod.spec.nodeName || isFinished(pod)) return 0;
    const seconds = asked ?? pod.spec.terminationGracePeriodSeconds ?? 30;
    // A timestamp cannot hold every 64-bit grace period.
    return seconds < 0 ? 1 : Math.min(seconds, 2 ** 32);
  },
};
