/** Pod affinity and anti-affinity. They work both ways: the terms of pods already placed bear on a newcomer. */
import { allOf, formatSelector, matchesSelector } from "../../api/matching/selectors.ts";
import type { Objects, Pod, PodAffinityTerm } from "../../api/types.ts";
import { changesTopology, everyPod, neighbourChange } from "../changes.ts";
import { also, type Context, type Failure, MAX_SCORE, type Plugin } from "../framework.ts";
import type { NodeInfo } from "../node_info.ts";
import { listPods, podNames } from "../pod_names.ts";
import type { Tally } from "../tally.ts";
import { scopesOf } from "../term_groups.ts";

interface WeightedTerm {
  term: PodAffinityTerm;
  weight: number;
}

const NONE: never[] = [];

const isEmpty = ({ total }: Tally): boolean => total === 0;

const sought = ({ spec }: Pod): PodAffinityTerm[] =>
  spec.affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? NONE;
const shunned = ({ spec }: Pod): PodAffinityTerm[] =>
  spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? NONE;
const weighing = (weight: number, terms: PodAffinityTerm[]): WeightedTerm[] =>
  weight === 0 || terms === NONE ? NONE : terms.map((term) => ({ term, weight }));

/** Anti-affinity has negative weights. */
function preferences({ spec: { affinity } }: Pod): WeightedTerm[] {
  const signed = (side: "podAffinity" | "podAntiAffinity", sign: number): WeightedTerm[] =>
    affinity?.[side]?.preferredDuringSchedulingIgnoredDuringExecution
      ?.map(({ podAffinityTerm, weight }) => ({ term: podAffinityTerm, weight: sign * weight })) ?? NONE;
  return !affinity ? NONE : [...signed("podAffinity", 1), ...signed("podAntiAffinity", -1)];
}

/** What a placed pod holds against newcomers. */
const repulsions = (pod: Pod): WeightedTerm[] => weighing(1, shunned(pod));

export interface InterPodAffinityArgs {
  /** What a required term of a placed pod weighs in a newcomer's score: there it only nudges. */
  hardPodAffinityWeight?: number;
  /** A pod with no preferences of its own then gets no score at all. One that has any is scored as ever. */
  ignorePreferredTermsOfExistingPods?: boolean;
}

export function interPodAffinity(
  { hardPodAffinityWeight = 1, ignorePreferredTermsOfExistingPods }: InterPodAffinityArgs = {},
): Plugin {
  const leanings = (pod: Pod): WeightedTerm[] =>
    pod.spec.affinity ? [...preferences(pod), ...weighing(hardPodAffinityWeight, sought(pod))] : NONE;
  return {
    filter(context) {
      const { pod, snapshot: { objects } } = context;
      // A neighbour must match all the terms at once.
      const isWanted = (other: Pod): boolean =>
        sought(pod).every((term) => matches(term, pod, other, objects));
      const wanted = sought(pod).map((term, _, terms) => {
        const labelSelector = allOf(terms.map((each) => each.labelSelector));
        return tallyOf(context, { ...term, labelSelector }, (other) => Number(isWanted(other)));
      });
      const unwanted = shunned(pod).map((term) => tallyMatches(context, { term, weight: 1 }));
      const hostile = talliesOfOthersTerms(context, repulsions);
      if (wanted.length + unwanted.length + hostile.length === 0) return undefined;
      const wantsItself = isWanted(pod);
      return (node) => {
        // Pods that want to be with their own kind could never start, unless the first may go anywhere.
        const isFirst = wantsItself && wanted.every(isEmpty);
        let failures: Failure[] | undefined;
        for (let i = 0; i < wanted.length; i++) {
          const tally = wanted[i];
          if (!tally.covers(node) || (tally.at(node) === 0 && !isFirst)) {
            failures = also(failures, lonely(pod, sought(pod)[i], tally, node));
          }
        }
        for (let i = 0; i < unwanted.length; i++) {
          const tally = unwanted[i];
          if (tally.at(node) > 0) failures = also(failures, crowded(pod, shunned(pod)[i], tally, node));
        }
        for (const tally of hostile) {
          if (tally.at(node) > 0) failures = also(failures, repelled(context, tally, node));
        }
        return failures;
      };
    },

    score(context) {
      if (ignorePreferredTermsOfExistingPods && preferences(context.pod).length === 0) return undefined;
      const tallies = [
        ...preferences(context.pod).map((preference) => tallyMatches(context, preference)),
        ...talliesOfOthersTerms(context, leanings),
      ];
      if (tallies.length === 0) return undefined;
      return {
        score: (node) => tallies.reduce((sum, tally) => sum + tally.at(node), 0),
        normalize: (sum, lowest, highest) =>
          highest > lowest ? Math.floor(MAX_SCORE * ((sum - lowest) / (highest - lowest))) : 0,
      };
    },

    // Namespaces are not compared here: a needless try costs little.
    retry(change) {
      if (changesTopology(change)) return everyPod;
      const { before, after } = neighbourChange(change) ?? {};
      if (!before && !after) return undefined;
      const names = (terms: PodAffinityTerm[], other: Pod | undefined): boolean =>
        other !== undefined &&
        terms.some(({ labelSelector }) => matchesSelector(labelSelector, other.metadata.labels));
      return (pod) =>
        names(sought(pod), before) !== names(sought(pod), after) || names(shunned(pod), before) ||
        (before !== undefined && names(shunned(before), pod));
    },

    awaits: (pod) => sought(pod).map(({ labelSelector }) => labelSelector),
    shuns: (pod) => shunned(pod).map(({ labelSelector }) => labelSelector),
  };
}

/** Whether a term of `owner` means `other`. With no word on namespaces, it looks in the owner's. */
function matches(term: PodAffinityTerm, owner: Pod, other: Pod, objects: Objects): boolean {
  const { labelSelector, namespaces, namespaceSelector } = term;
  const { namespace = "default", labels } = other.metadata;
  if (!matchesSelector(labelSelector, labels)) return false;
  if (!namespaces?.length && !namespaceSelector) return owner.metadata.namespace === other.metadata.namespace;
  return namespaces?.includes(namespace) ||
    matchesSelector(namespaceSelector, objects.get("Namespace", undefined, namespace)?.metadata.labels);
}

function tallyOf(
  { pod, snapshot, tally }: Context,
  term: PodAffinityTerm,
  weigh: (other: Pod) => number,
): Tally {
  return tally({
    topologyKey: term.topologyKey,
    among: snapshot.groups.candidatesFor(term.labelSelector, scopesOf(term, pod)),
    weigh,
  });
}

function tallyMatches(context: Context, { term, weight }: WeightedTerm): Tally {
  return tallyOf(
    context,
    term,
    (other) => matches(term, context.pod, other, context.snapshot.objects) ? weight : 0,
  );
}

/** For each topology key, the weight of other pods' terms that mean this pod. */
function talliesOfOthersTerms(
  { pod, snapshot, tally }: Context,
  termsOf: (owner: Pod) => WeightedTerm[],
): Tally[] {
  const candidates = snapshot.groups.mindfulOf(pod);
  if (candidates.length + termsOf(pod).length + snapshot.nominated.size === 0) return NONE;
  const aimedHere = (owner: Pod): WeightedTerm[] =>
    termsOf(owner).filter(({ term }) => matches(term, owner, pod, snapshot.objects));
  const among = candidates.filter(({ sample }) => aimedHere(sample).length > 0);
  // The pod's own replicas, and nominated pods, may yet be added to the tallies.
  const owners = [
    ...among.map(({ sample }) => sample),
    pod,
    ...snapshot.nominated.size > 0
      ? Array.from(snapshot.nominees.mindfulOf(pod), ({ sample }) => sample)
      : [],
  ];
  const keys = new Set<string>();
  for (const owner of owners) for (const { term } of aimedHere(owner)) keys.add(term.topologyKey);
  return [...keys].sort().map((topologyKey) =>
    tally({
      topologyKey,
      among,
      weigh: (owner) =>
        aimedHere(owner).reduce(
          (sum, { term, weight }) => term.topologyKey === topologyKey ? sum + weight : sum,
          0,
        ),
    })
  );
}

const selectorOf = ({ labelSelector }: PodAffinityTerm): string =>
  labelSelector ? formatSelector(labelSelector) || "any labels" : "a missing labelSelector";

function lonely(pod: Pod, term: PodAffinityTerm, tally: Tally, node: NodeInfo): Failure {
  return {
    reason: "node(s) didn't match pod affinity rules",
    evictionMayHelp: false,
    explain() {
      const { topologyKey } = tally;
      if (!tally.covers(node)) {
        return {
          detail: `the node has no label ${topologyKey}`,
          facts: { type: "topologyKey", topologyKey },
        };
      }
      const [domain, selector, pods] = [tally.domainOf(node), selectorOf(term), podNames(tally.pods())];
      const wanted = sought(pod).map(selectorOf).join(" and ");
      const elsewhere = pods.length > 0 ? `elsewhere: ${listPods(pod, pods)}` : "there is none anywhere";
      return {
        detail: `no pod matching ${wanted} is in ${topologyKey}=${domain}; ${elsewhere}`,
        facts: { type: "podAffinity", topologyKey, domain, selector, pods },
      };
    },
  };
}

function crowded(pod: Pod, term: PodAffinityTerm, tally: Tally, node: NodeInfo): Failure {
  return {
    reason: "node(s) didn't match pod anti-affinity rules",
    evictionMayHelp: true,
    explain() {
      const { topologyKey } = tally;
      const [domain, selector, pods] = [tally.domainOf(node), selectorOf(term), podNames(tally.pods(node))];
      return {
        detail: `the pod avoids ${selector}, and ${topologyKey}=${domain} has ${listPods(pod, pods)}`,
        facts: { type: "podAntiAffinity", topologyKey, domain, selector, pods },
      };
    },
  };
}

function repelled({ pod, snapshot }: Context, tally: Tally, node: NodeInfo): Failure {
  return {
    reason: "node(s) didn't satisfy existing pods anti-affinity rules",
    evictionMayHelp: true,
    explain() {
      const { topologyKey } = tally;
      const owners = tally.pods(node);
      const terms = owners.flatMap((owner) =>
        shunned(owner).filter((term) =>
          term.topologyKey === topologyKey && matches(term, owner, pod, snapshot.objects)
        )
      );
      const selector = [...new Set(terms.map(selectorOf))].sort().join(" or ");
      const [domain, pods] = [tally.domainOf(node), podNames(owners)];
      return {
        detail: `pods matching ${selector} are kept out of ${topologyKey}=${domain} by ${
          listPods(pod, pods)
        }`,
        facts: { type: "existingAntiAffinity", topologyKey, domain, selector, pods },
      };
    },
  };
}
