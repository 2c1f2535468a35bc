/** Which pods a drain removes, which it leaves, and which make it refuse to start. */
import { controllerOf } from "../api/metadata.ts";
import { isFinished, isMirror } from "../api/pods.ts";
import type { Pod } from "../api/types.ts";

export interface DrainConsent {
  ignoreDaemonSets?: boolean;
  deleteEmptyDirData?: boolean;
  /** Also remove pods that nothing would replace. */
  force?: boolean;
}

interface Treatment {
  action: "remove" | "leave" | "refuse";
  /** kubectl's warning, or its reason for refusing. */
  remark?: string;
}

const refuse = (what: string): Treatment => ({ action: "refuse", remark: `cannot delete ${what}` });

export function treatmentOf(
  pod: Pod,
  consent: DrainConsent,
  hasDaemonSet: (namespace: string, name: string) => boolean,
): Treatment {
  if (isFinished(pod)) return { action: isMirror(pod) ? "leave" : "remove" };

  const controller = controllerOf(pod);
  if (controller?.kind === "DaemonSet") {
    if (hasDaemonSet(pod.metadata.namespace!, controller.name)) {
      return consent.ignoreDaemonSets
        ? { action: "leave", remark: "ignoring DaemonSet-managed Pods" }
        : refuse("DaemonSet-managed Pods (use --ignore-daemonsets to ignore)");
    }
    if (!consent.force) return refuse(`daemonsets.apps "${controller.name}" not found`);
  }
  if (isMirror(pod)) return { action: "leave" };
  if (!consent.deleteEmptyDirData && pod.spec.volumes?.some(({ emptyDir }) => emptyDir)) {
    return refuse("Pods with local storage (use --delete-emptydir-data to override)");
  }
  if (controller) return { action: "remove" };
  // kubectl says "cannot delete" twice here.
  return consent.force
    ? { action: "remove", remark: "deleting Pods that declare no controller" }
    : refuse("cannot delete Pods that declare no controller (use --force to override)");
}
