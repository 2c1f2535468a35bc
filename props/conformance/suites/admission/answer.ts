/** What is kept of each side's replies. */
import { isKind } from "../../../../lib/api/metadata.ts";
import { allContainers } from "../../../../lib/api/pods.ts";
import type { KubeObject, ResourceList } from "../../../../lib/api/types.ts";

export interface Answer {
  /** One for each action. */
  verdicts: Verdict[];
  /** Each quota's `status.used` at the end. */
  used: ResourceList[];
}

/** Empty for an accepted write, unless it creates a pod. */
export interface Verdict {
  refused?: string;
  qosClass?: string;
  resources?: object[];
  note?: string;
}

export function verdictOn(created: KubeObject): Verdict {
  if (!isKind(created, "Pod")) return {};
  return {
    qosClass: created.status?.qosClass,
    resources: allContainers(created.spec).map(({ resources }) => resources ?? {}),
    note: created.metadata.annotations?.["kubernetes.io/limit-ranger"],
  };
}
