/** What to say of a rollout that has gone as far as it can. */
import { conditionOf } from "../../api/metadata.ts";
import { isActive, isReady } from "../../api/pods.ts";
import type { Deployment } from "../../api/types.ts";
import { plural } from "../../base/text.ts";
import { asDumped } from "../../world/restored.ts";
import type { World } from "../../world/world.ts";
import type { Finding } from "../findings.ts";
import type { Survey } from "../survey.ts";
import { whyUnready } from "../why/unready.ts";
import { isAsDumped } from "./progress.ts";
import { isRolling, versionsOf } from "./rollouts.ts";

export function stuckRollout(world: World, workload: Survey): Pick<Finding, "severity" | "message">[] {
  const { object, pods, troubles, refusals } = workload;
  if (!isRolling(object)) return [];
  const old = `${plural(versionsOf(object).old, "old pod")} left`;
  // A dump's pods stay as they were seen, though the real ones may have been about to become Ready.
  const wasLate = conditionOf(asDumped(world, object as Deployment) ?? {}, "Progressing")?.reason ===
    "ProgressDeadlineExceeded";
  if (isAsDumped(world, object) && !wasLate) {
    return [{ severity: "warning", message: `its rollout was under way in the dump, and still has ${old}` }];
  }
  const unready = pods.find((pod) => isActive(pod) && !isReady(pod));
  const cause = troubles[0]?.message ?? refusals[0]?.cause ??
    (unready && `pod/${unready.metadata.name} is not Ready. ${whyUnready(world, unready).join(" ")}`.trim());
  return [{ severity: "error", message: `its rollout is stuck with ${old}${cause ? `: ${cause}` : ""}` }];
}
