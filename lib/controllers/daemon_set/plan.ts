/** Which of a DaemonSet's pods must go, and which nodes need one. */
import { isReady } from "../../api/pods.ts";
import type { Pod, UpdateStrategy } from "../../api/types.ts";
import { scaled } from "../../base/numbers.ts";

/** One node, as a DaemonSet sees it. */
export interface Site {
  node: string;
  /** Whether a new pod may start here. */
  isWanted: boolean;
  /** A NoSchedule taint stops a new daemon pod, but one that runs already stays. */
  isAllowed: boolean;
  /** Those that have not finished and are not being deleted, oldest first. */
  pods: Pod[];
  /** Whether any pod is here at all, even one on its way out. */
  isOccupied: boolean;
  /** Such a pod keeps its place until it is cleared, so that replacements back off. */
  hasFinishedPod: boolean;
  /** Set when the node wants a pod and has just one, which is available. */
  atRest?: "updated" | "outdated";
}

interface Plan {
  createOn: string[];
  remove: Pod[];
}

export interface Rollout {
  surge: number;
  unavailable: number;
  isUpdated(pod: Pod): boolean;
  isAvailable(pod: Pod): boolean;
}

/** Unlike a Deployment's, both percentages round up. */
export function boundsOf(
  strategy: UpdateStrategy | undefined,
  wanted: number,
): Pick<Rollout, "surge" | "unavailable"> {
  if (strategy?.type === "OnDelete") return { surge: 0, unavailable: 0 };
  const { maxSurge, maxUnavailable } = strategy?.rollingUpdate ?? {};
  const surge = scaled(maxSurge, Math.max(wanted, 1), Math.ceil);
  return { surge, unavailable: Math.max(scaled(maxUnavailable, wanted, Math.ceil), surge === 0 ? 1 : 0) };
}

/** One pod on each node that wants one, or an old and a new one while they may overlap. */
export function planCoverage(sites: Site[], rollout: Rollout): Plan {
  const isBare = ({ pods, isOccupied, hasFinishedPod }: Site): boolean =>
    rollout.surge > 0 ? pods.length === 0 && !hasFinishedPod : !isOccupied;
  return {
    createOn: sites.filter((site) => site.isWanted && isBare(site)).map(({ node }) => node),
    remove: sites.flatMap((site) => surplusOn(site, rollout)),
  };
}

function surplusOn({ pods, isAllowed }: Site, { surge, isUpdated, isAvailable }: Rollout): Pod[] {
  if (!isAllowed) return pods;
  if (surge === 0 || pods.length < 2) return pods.slice(1);
  const [fresh, old] = [pods.find(isUpdated), pods.find((pod) => !isUpdated(pod))];
  const isRelieved = fresh && old && (isAvailable(fresh) || !isReady(old));
  return pods.filter((pod) => pod !== fresh && (pod !== old || isRelieved));
}

/** The next step of a rolling update, once coverage needs none. */
export function planUpdate(sites: Site[], rollout: Rollout): Plan {
  const { surge, unavailable, isUpdated, isAvailable } = rollout;
  const outdated = sites.filter(({ pods }) => pods.length === 1 && !isUpdated(pods[0]));
  // An old pod that is down costs nothing to replace, so it never waits its turn.
  const down = outdated.filter(({ pods }) => !isAvailable(pods[0]));
  const up = outdated.filter(({ pods }) => isAvailable(pods[0]));
  if (surge === 0) {
    const gaps = sites.filter(({ pods, isWanted }) => pods.length === 0 ? isWanted : !isAvailable(pods[0]));
    const due = [...down, ...up.slice(0, Math.max(0, unavailable - gaps.length))];
    return { createOn: [], remove: due.map(({ pods }) => pods[0]) };
  }
  const wanted = (some: Site[]): Site[] => some.filter(({ isWanted }) => isWanted);
  const unwanted = (some: Site[]): Site[] => some.filter(({ isWanted }) => !isWanted);
  const room = surge - sites.filter(({ pods, hasFinishedPod }) => pods.length > 1 || hasFinishedPod).length;
  const spare = sites.filter(({ pods }) => pods.some(isAvailable)).length - wanted(sites).length;
  return {
    createOn: [...wanted(down), ...wanted(up).slice(0, Math.max(0, room))].filter(({ hasFinishedPod }) =>
      !hasFinishedPod
    ).map(({ node }) => node),
    remove: [...unwanted(down), ...unwanted(up).slice(0, Math.max(0, spare))].map(({ pods }) => pods[0]),
  };
}
