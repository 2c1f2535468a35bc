/** Checks for the goals that are about a Deployment's rollouts, and about what it survives. */
import { controllerOf } from "../../lib/api/metadata.ts";
import { isActive } from "../../lib/api/pods.ts";
import { requestedAmounts } from "../../lib/api/resources.ts";
import type { Deployment, Pod } from "../../lib/api/types.ts";
import { recoverNode } from "../../lib/cluster/node_failure.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { podsOnNode } from "../../lib/world/lookups.ts";
import { settle } from "../../lib/world/loop.ts";
import { podsOf as podsOwnedBy } from "../../lib/world/workloads.ts";
import { allOf, type Labels, nameOf, readyPods, whereIs } from "./checks.ts";

/** Longer than a controller's longest back-off, which is 1000 s. */
const PATIENCE = 1200;

/** Asks something of a Deployment, which the learner may have deleted. */
export function withDeployment(
  { now }: Trial,
  name: string,
  check: (deployment: Deployment) => boolean | string,
  namespace = "default",
): boolean | string {
  const deployment = now.get("Deployment", namespace, name);
  return deployment ? check(deployment) : `There is no Deployment named ${name} in ${namespace}.`;
}

export function wantsReplicas(trial: Trial, name: string, count: number): boolean | string {
  return withDeployment(
    trial,
    name,
    ({ spec }) => spec.replicas === count || `It asks for ${spec.replicas}.`,
  );
}

/** Waits until the Deployment has all its replicas, available and of its latest template. */
export function rollsOut(trial: Trial, name: string, namespace = "default"): boolean | string {
  const isDone = ({ spec, status }: Deployment): boolean =>
    [status?.replicas, status?.updatedReplicas, status?.availableReplicas]
      .every((count = 0) => count === spec.replicas);
  const check = (ask: (deployment: Deployment) => boolean | string): boolean | string =>
    withDeployment(trial, name, ask, namespace);
  trial.waitUntil(PATIENCE, () => check(isDone) !== false);
  return check((deployment) => {
    const { status: { replicas = 0, updatedReplicas = 0, availableReplicas = 0 } = {} } = deployment;
    const old = replicas - updatedReplicas;
    return isDone(deployment) ||
      `Left to itself, the rollout stalls. Its pods: ${updatedReplicas} new, ${old} old, ${availableReplicas} available.`;
  });
}

/** Waits for the rollout, and then asks that there are so many pods and that `check` holds of each. */
export function runsPods(
  trial: Trial,
  { name, count, namespace = "default" }: { name: string; count: number; namespace?: string },
  check: (pod: Pod) => boolean | string = () => true,
): boolean | string {
  const rolled = rollsOut(trial, name, namespace);
  if (rolled !== true) return rolled;
  const pods = podsOwnedBy(trial.world, trial.now.get("Deployment", namespace, name)!).filter(isActive);
  if (pods.length !== count) return `It runs ${pods.length}.`;
  return allOf(...pods.map(check));
}

/** Starts one more release, and waits for it. */
export function rollsOutAgain(trial: Trial, name: string): boolean | string {
  const { code, output } = trial.run(`kubectl rollout restart deployment/${name}`);
  return code === 0 ? rollsOut(trial, name) : output;
}

export function requestsCpu(pod: Pod, millis: number): true | string {
  const requested = requestedAmounts(pod.spec).get("cpu") ?? 0;
  return requested === millis || `${nameOf(pod)} requests ${requested}m.`;
}

export function runsImage(pod: Pod, image: string): true | string {
  const images = pod.spec.containers.map((container) => container.image);
  return images.includes(image) || `${nameOf(pod)} runs ${images.join(" and ")}.`;
}

/** The fewest pods with these labels that are Ready at any moment from now until `act` returns. */
export function fewestReady({ world, now }: Trial, labels: Labels, act: () => void): number {
  let fewest = Infinity;
  const count = (): void => void (fewest = Math.min(fewest, readyPods(now, labels).length));
  count();
  world.watchers.add(count);
  act();
  world.watchers.delete(count);
  return fewest;
}

export function nodeNames({ now }: Trial): string[] {
  return now.list("Node").map(({ metadata }) => metadata.name);
}

/** Learners try their answer by failing a node, and need not mend it before they are judged. */
export function recoverNodes(trial: Trial): void {
  for (const name of nodeNames(trial)) recoverNode(trial.world, name);
  settle(trial.world);
  trial.wait(60);
}

/** That the node is cordoned, and within a few minutes holds only DaemonSets' pods. */
export function isDrained(trial: Trial, name: string): true | string {
  trial.wait(120);
  const node = trial.now.get("Node", "", name);
  if (!node) return `There is no node named ${name}.`;
  const left = podsOnNode(trial.world, name).find((pod) => controllerOf(pod)?.kind !== "DaemonSet");
  if (left) return whereIs(left);
  return node.spec?.unschedulable === true || "It is not cordoned.";
}
