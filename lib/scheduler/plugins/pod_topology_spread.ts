/** Keeps matching pods evenly spread over zones, nodes, or the values of any other node label. */
import { formatSelector, isEmptySelector, matchesSelector } from "../../api/matching/selectors.ts";
import { controllerOf, isTerminating } from "../../api/metadata.ts";
import type { LabelSelector, Objects, Pod, TopologySpreadConstraint } from "../../api/types.ts";
import { HOSTNAME_LABEL, ZONE_LABEL } from "../../api/well_known.ts";
import { equal, own } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { changesTopology, everyPod, neighbourChange, nodeChange } from "../changes.ts";
import { also, type Context, type Failure, MAX_SCORE, type Plugin, UNSCORED } from "../framework.ts";
import { sharedWantsNode } from "../lookalikes.ts";
import type { NodeInfo } from "../node_info.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Census, Tally } from "../tally.ts";
import { forbidding } from "./taint_toleration.ts";

type Constraint = TopologySpreadConstraint;

/** What a pod gets when it has no constraints, but belongs to a Service or a replicated workload. */
const SYSTEM_DEFAULTS = [
  { topologyKey: HOSTNAME_LABEL, maxSkew: 3, whenUnsatisfiable: "ScheduleAnyway" },
  { topologyKey: ZONE_LABEL, maxSkew: 5, whenUnsatisfiable: "ScheduleAnyway" },
];

export interface PodTopologySpreadArgs {
  /** These replace the system's defaults, as with `defaultingType: List`. They have no selector. */
  defaultConstraints?: readonly Constraint[];
}

export const podTopologySpread = ({ defaultConstraints }: PodTopologySpreadArgs = {}): Plugin => ({
  // Skew is how many more matching pods a domain would have than the emptiest domain has.
  filter(context) {
    const constraints = constraintsFor(context, "DoNotSchedule", defaultConstraints);
    if (constraints.length === 0) return undefined;
    const rules = constraints.map((constraint) => ({
      constraint,
      tally: context.tally(censusFor(context, constraint, constraints)),
      itself: Number(matchesSelector(constraint.labelSelector, context.pod.metadata.labels)),
    }));
    return (node) => {
      let failures: Failure[] | undefined;
      for (const { constraint, tally, itself } of rules) {
        const skew = tally.at(node) + itself - floorOf(constraint, tally);
        if (!tally.covers(node)) failures = also(failures, unlabelled(constraint));
        else if (skew > constraint.maxSkew) {
          failures = also(failures, tooSkewed(constraint, tally, node, skew));
        }
      }
      return failures;
    };
  },

  // The fewer matching pods in a node's domains, the better. A pod weighs more where there are more domains.
  score(context) {
    // Only the system's defaults make do with a node that lacks one of their labels.
    const isExplicit = hasConstraints(context.pod) || defaultConstraints !== undefined;
    const constraints = constraintsFor(context, "ScheduleAnyway", defaultConstraints);
    if (constraints.length === 0) return undefined;
    const rules = constraints.map((constraint) => {
      const byNode = constraint.topologyKey === HOSTNAME_LABEL;
      const tally = context.tally(censusFor(context, constraint, isExplicit ? constraints : [], byNode));
      return { tally, byNode, allowance: constraint.maxSkew - 1, weight: 0 };
    });
    const takesPart = (node: NodeInfo): boolean =>
      !isExplicit || rules.every(({ tally }) => tally.covers(node));
    return {
      survey(feasible) {
        const cohorts = isExplicit ? feasible.filter(({ node }) => takesPart(node)) : feasible;
        for (const rule of rules) {
          const domains = rule.byNode
            ? cohorts.reduce((sum, { size }) => sum + size, 0)
            : rule.tally.domainsAmong(cohorts);
          rule.weight = Math.log(domains + 2);
        }
      },
      score(node) {
        if (!takesPart(node)) return UNSCORED;
        let crowding = 0;
        for (let i = 0; i < rules.length; i++) {
          const { tally, weight, allowance } = rules[i];
          if (tally.covers(node)) crowding += tally.at(node) * weight + allowance;
        }
        return Math.round(crowding);
      },
      normalize: (crowding, least, most) =>
        most === 0 ? MAX_SCORE : Math.floor(MAX_SCORE * (most + least - crowding) / most),
    };
  },

  retry(change) {
    const node = nodeChange(change);
    if (node) {
      return changesTopology(change) || !equal(node.before?.spec?.taints, node.after?.spec?.taints)
        ? everyPod
        : undefined;
    }
    const other = neighbourChange(change);
    return other &&
      ((pod) =>
        isHeldByDefaults(pod, defaultConstraints) ||
        constraintsOf(pod, "DoNotSchedule").some(({ labelSelector }) =>
          selects(pod, labelSelector, other.before) !== selects(pod, labelSelector, other.after)
        ));
  },

  awaits: (pod) =>
    isHeldByDefaults(pod, defaultConstraints)
      ? [ANY_POD]
      : pod.spec.topologySpreadConstraints?.filter(forbids).map(({ labelSelector }) => labelSelector) ?? [],
});

const ANY_POD: LabelSelector = {};

const forbids = ({ whenUnsatisfiable }: Constraint): boolean => whenUnsatisfiable === "DoNotSchedule";

function isHeldByDefaults(pod: Pod, defaults: readonly Constraint[] = []): boolean {
  return !hasConstraints(pod) && defaults.some(forbids);
}

const hasConstraints = ({ spec }: Pod): boolean => !!spec.topologySpreadConstraints?.length;

/** The constraints of one kind that bind the pod: its own, or if it has none at all, the defaults. */
function constraintsFor(
  { pod, snapshot }: Context,
  whenUnsatisfiable: string,
  defaults: readonly Constraint[] = SYSTEM_DEFAULTS,
): Constraint[] {
  if (hasConstraints(pod)) return constraintsOf(pod, whenUnsatisfiable);
  const chosen = defaults.filter((each) => each.whenUnsatisfiable === whenUnsatisfiable);
  if (chosen.length === 0) return [];
  const labelSelector = defaultSelector(pod, snapshot);
  return isEmptySelector(labelSelector) ? [] : chosen.map((each) => ({ ...each, labelSelector }));
}

/** The pod's own constraints of one kind, with `matchLabelKeys` folded into their selectors. */
function constraintsOf({ metadata, spec }: Pod, whenUnsatisfiable: string): Constraint[] {
  const chosen =
    spec.topologySpreadConstraints?.filter((each) => each.whenUnsatisfiable === whenUnsatisfiable) ?? [];
  return chosen.map((constraint) => {
    const { labelSelector, matchLabelKeys } = constraint;
    if (!labelSelector || !matchLabelKeys) return constraint;
    const present = labelSelector.matchExpressions ?? [];
    const added = matchLabelKeys.flatMap((key) => {
      const value = own(metadata.labels, key);
      return value === undefined ? [] : [{ key, operator: "In", values: [value] }];
    }).filter((requirement) => !present.some((other) => equal(other, requirement)));
    return { ...constraint, labelSelector: { ...labelSelector, matchExpressions: [...present, ...added] } };
  });
}

/** Default constraints count the pods that all of this pod's Services, and its controller, select. */
function defaultSelector(pod: Pod, snapshot: Snapshot): LabelSelector {
  const ofServices = snapshot.servicesOf(pod).reduce((all, { spec }) => ({ ...all, ...spec!.selector }), {});
  const { matchLabels, matchExpressions } = controllerSelector(pod, snapshot.objects) ?? {};
  return { matchLabels: { ...ofServices, ...matchLabels }, matchExpressions };
}

function controllerSelector(pod: Pod, objects: Objects): LabelSelector | undefined {
  const { apiVersion, kind, name = "" } = controllerOf(pod) ?? {};
  const { namespace } = pod.metadata;
  if (apiVersion === "v1" && kind === "ReplicationController") {
    return { matchLabels: objects.get(kind, namespace, name)?.spec.selector };
  }
  if (apiVersion === "apps/v1" && (kind === "ReplicaSet" || kind === "StatefulSet")) {
    // As expressions, these add to a Service's demand on the same label, where the ones above replace it.
    const { matchLabels = {}, matchExpressions = [] } = objects.get(kind, namespace, name)?.spec.selector ??
      {};
    const labels = Object.keys(matchLabels).map((key) => ({
      key,
      operator: "In",
      values: [matchLabels[key]],
    }));
    return { matchExpressions: [...labels, ...matchExpressions] };
  }
}

function selects(pod: Pod, selector: LabelSelector | undefined, other: Pod | undefined): boolean {
  return other !== undefined && other.metadata.namespace === pod.metadata.namespace &&
    matchesSelector(selector, other.metadata.labels);
}

/**
 * A node counts only if it has the label of each of `siblings`, and the constraint's policies let it.
 * Its own pods, which are what is counted `byNode`, count whatever those say.
 */
function censusFor(
  { pod, snapshot }: Context,
  constraint: Constraint,
  siblings: Constraint[],
  byNode = false,
): Census {
  const { topologyKey, labelSelector, nodeAffinityPolicy, nodeTaintsPolicy } = constraint;
  const { spec } = pod;
  // An empty selector counts no pods here, though everywhere else it matches all.
  const selector = labelSelector && !isEmptySelector(labelSelector) ? labelSelector : undefined;
  const labels = siblings.map((sibling) => sibling.topologyKey).filter((key) => key !== topologyKey);
  const mindsAffinity = nodeAffinityPolicy !== "Ignore" &&
    Boolean(spec.nodeSelector ?? spec.affinity?.nodeAffinity);
  const mindsTaints = nodeTaintsPolicy === "Honor";
  const suits = mindsAffinity ? sharedWantsNode(snapshot, spec) : undefined;
  const includes = (node: NodeInfo): boolean =>
    labels.every((key) => own(node.object.metadata.labels, key) !== undefined) && (!suits || suits(node)) &&
    (!mindsTaints || forbidding(pod, node.object).length === 0);
  const includesAll = byNode || (labels.length === 0 && !mindsAffinity && !mindsTaints);
  return {
    topologyKey,
    byNode,
    among: snapshot.groups.candidatesFor(selector, [pod.metadata.namespace ?? "default"]),
    weigh: (other) => Number(selects(pod, selector, other) && !isTerminating(other)),
    includes: includesAll ? undefined : includes,
    includedBy: includesAll ? undefined : [
      labels,
      mindsAffinity && [spec.nodeSelector, spec.affinity?.nodeAffinity],
      mindsTaints && [spec.tolerations],
    ],
  };
}

/** With fewer domains than `minDomains`, it is as if there were an empty one. */
function floorOf({ minDomains = 1 }: Constraint, tally: Tally): number {
  return tally.domainCount < minDomains ? 0 : tally.least();
}

const REASON = "node(s) didn't match pod topology spread constraints";

function unlabelled({ topologyKey }: Constraint): Failure {
  return {
    reason: `${REASON} (missing required label)`,
    evictionMayHelp: false,
    explain: () => ({
      detail: `the node has no label ${topologyKey} to spread by`,
      facts: { type: "topologyKey", topologyKey },
    }),
  };
}

function tooSkewed(constraint: Constraint, tally: Tally, node: NodeInfo, skew: number): Failure {
  return {
    reason: REASON,
    evictionMayHelp: true,
    explain() {
      const { topologyKey, maxSkew, minDomains = 1, labelSelector } = constraint;
      const domain = tally.domainOf(node);
      const floor = tally.domainCount < minDomains
        ? `there are fewer domains than minDomains (${minDomains})`
        : `the emptiest domain has ${tally.least()}`;
      return {
        detail:
          `${topologyKey}=${domain} has ${plural(tally.at(node), "pod")} matching ${
            formatSelector(labelSelector)
          } ` +
          `and ${floor}, so the skew would be ${skew}, above maxSkew ${maxSkew}`,
        facts: { type: "skew", topologyKey, domain, skew, maxSkew, domains: tally.byDomain() },
      };
    },
  };
}
