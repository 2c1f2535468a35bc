/** Changes that might keep a workload above its threshold, the smallest first. */
import { isKind } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { HOSTNAME_LABEL, ZONE_LABEL } from "../../api/well_known.ts";
import { budgetsOver } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";
import type { Change } from "../remedies/change.ts";
import { standsFor } from "../stand_ins.ts";
import type { Survey } from "../survey.ts";
import { zonesOf } from "./each.ts";
import { type Question, troubleOf } from "./question.ts";
import { podsNeeded, type Threshold } from "./threshold.ts";

const MOST_ADDED = 50;

export function plansFor(
  world: World,
  question: Question,
  workload: Survey,
  threshold: Threshold,
): Change[][] {
  const { object, wanted, pods } = workload;
  // What an operator's own fields would have to say is not known.
  if (standsFor(object) || !(isKind(object, "Deployment") || isKind(object, "StatefulSet"))) return [];
  /** Each change, with the fewest replicas that can spare `loss` of them. */
  const withEnough = (
    loss: (replicas: number) => number,
    changes: (replicas: number) => Change[],
  ): Change[][] => {
    for (let replicas = wanted; replicas <= wanted + MOST_ADDED; replicas++) {
      if (replicas - loss(replicas) < podsNeeded(threshold, replicas)) continue;
      const plan = [...replicas > wanted ? [scale(object, replicas)] : [], ...changes(replicas)];
      return plan.length > 0 ? [plan] : [];
    }
    return [];
  };
  switch (troubleOf(question)) {
    case "failure": {
      const isZonal = question.type === "fail-each-zone" || question.nodes?.includes(ZONE_LABEL) === true;
      const domains = isZonal ? zonesOf(world).length : world.store.list("Node").length;
      const key = isZonal ? ZONE_LABEL : HOSTNAME_LABEL;
      const loss = (replicas: number): number => Math.ceil(replicas / domains);
      const isSpread = object.spec.template.spec?.topologySpreadConstraints?.some((each) =>
        each.topologyKey === key && each.whenUnsatisfiable === "DoNotSchedule" && each.maxSkew === 1
      );
      // More replicas alone could pass by the luck of one placement.
      return withEnough(loss, () => isSpread ? [] : [spread(object, object.spec.selector, key)]);
    }
    case "drain": {
      const [budget] = pods.length > 0 ? budgetsOver(world, pods[0]) : [];
      return withEnough(() => 1, (replicas) => {
        const minAvailable = podsNeeded(threshold, replicas);
        return [budget ? tighten(budget, minAvailable) : protect(object, object.spec.selector, minAvailable)];
      });
    }
    case "rollout":
      return object.kind === "StatefulSet"
        ? withEnough(() => 1, () => [])
        : withEnough(() => 0, () => [surge(object)]);
    case "growth":
      return [];
  }
}

function scale(target: KubeObject, replicas: number): Change {
  const name = `${target.kind.toLowerCase()}/${target.metadata.name}`;
  const words = ["scale", name, `--replicas=${replicas}`];
  return { type: "patch", summary: `Run ${replicas} replicas`, target, patch: { spec: { replicas } }, words };
}

function spread({ kind }: KubeObject, labelSelector: unknown, topologyKey: string): Change {
  const constraint = {
    topologyKey,
    maxSkew: 1,
    whenUnsatisfiable: "DoNotSchedule",
    // Otherwise the dead nodes count as an empty domain, and the replacements stay Pending.
    nodeTaintsPolicy: "Honor",
    labelSelector,
    // Otherwise a rollout counts the old pods too, and can end uneven.
    ...kind === "Deployment" && { matchLabelKeys: ["pod-template-hash"] },
  };
  const summary = `Spread its pods evenly over the ${topologyKey === ZONE_LABEL ? "zones" : "nodes"}`;
  return { type: "podSpec", summary, patch: { topologySpreadConstraints: [constraint] } };
}

function protect(
  { metadata: { name, namespace } }: KubeObject,
  selector: unknown,
  minAvailable: number,
): Change {
  const budget = {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name, namespace },
    spec: { minAvailable, selector },
  };
  return {
    type: "create",
    summary: `Add a disruption budget with minAvailable: ${minAvailable}`,
    objects: [budget],
  };
}

function tighten(target: KubeObject, minAvailable: number): Change {
  const summary = `Give pdb/${target.metadata.name} minAvailable: ${minAvailable}`;
  return { type: "patch", summary, target, patch: { spec: { minAvailable, maxUnavailable: null } } };
}

function surge(target: KubeObject): Change {
  const strategy = { type: "RollingUpdate", rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } };
  const summary = "Roll it out with maxUnavailable: 0 and maxSurge: 1";
  return { type: "patch", summary, target, patch: { spec: { strategy } } };
}
