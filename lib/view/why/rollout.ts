/** What a rollout waits for, as text. */
import type { RolloutExplanation, RolloutObstacle } from "../../advice/why/rollout.ts";
import { plural } from "../../base/text.ts";
import { listOf } from "../prose.ts";

type Obstacle<T> = Extract<RolloutObstacle, { type: T }>;

/** The first sentence says how things stand, and the others why they stay so. */
export function rolloutSentences({ obstacle, exceededDeadline }: RolloutExplanation): string[] {
  const late =
    `It has made no progress for ${exceededDeadline} s, its deadline. Kubernetes reports that, and rolls nothing back.`;
  return [...obstacleSentences(obstacle), ...exceededDeadline === undefined ? [] : [late]];
}

function obstacleSentences(obstacle: RolloutObstacle): string[] {
  switch (obstacle.type) {
    case "paused":
      return ["Its rollout is paused, and waits for kubectl rollout resume."];
    case "bounds":
      return boundsSentences(obstacle);
    case "recreate": {
      const pods = listOf(obstacle.oldPods, 3);
      return [`Its strategy is Recreate, so no new pod is made until every old one is gone: ${pods}.`];
    }
    case "nodes":
      return nodesSentences(obstacle);
    case "ordinal":
      return ordinalSentences(obstacle);
  }
}

function boundsSentences(
  { wanted, surge, unavailable, old, updated, updatedAvailable, available }: Obstacle<"bounds">,
): string[] {
  const [most, asked, least] = [wanted + surge, old + updated, wanted - unavailable];
  const progress = `${updatedAvailable} of ${updated} so far, with ${plural(old, "old pod")} left`;
  const full =
    `No new pod may be added: maxSurge ${surge} allows ${most} in all, and it has asked for ${asked}.`;
  return [
    `Its rollout waits for new pods to become available: ${progress}.`,
    ...updated < wanted ? [full] : [],
    `No old pod may go: maxUnavailable ${unavailable} requires ${least} available, and it has ${available}.`,
  ];
}

function nodesSentences({ wanted, updated, available, surge, unavailable }: Obstacle<"nodes">): string[] {
  const nodes = plural(surge > 0 ? surge : unavailable, "node");
  const down = plural(wanted - available, "is", "are");
  return [
    `Its rollout has updated ${updated} of ${plural(wanted, "node")}.`,
    surge > 0
      ? `maxSurge lets ${nodes} run two pods at once, and each old pod stays until the new one is available.`
      : `maxUnavailable lets ${nodes} be without an available pod, and ${down}.`,
  ];
}

const ORDINAL_STATES = {
  missing: "has not been created",
  terminating: "is being deleted, and keeps its name until its node confirms that it has stopped",
  unready: "is not Ready",
};

function ordinalSentences({ pod, state, isOutdated }: Obstacle<"ordinal">): string[] {
  const outdated =
    `${pod} has an older template, and is not updated until it is Ready. Delete it to move on.`;
  return [
    `It takes its pods one at a time, and waits for ${pod}, which ${ORDINAL_STATES[state]}.`,
    ...isOutdated && state === "unready" ? [outdated] : [],
  ];
}
