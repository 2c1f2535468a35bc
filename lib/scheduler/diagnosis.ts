/** What the scheduler makes of a pod that fits nowhere: the FailedScheduling text, and what to do next. */
import type { ResourceClaim } from "../api/types.ts";
import { type Cycle, reportedFailures } from "./cycle.ts";
import { NOTHING_TO_DEALLOCATE } from "./plugins/dynamic_resources.ts";
import { type Candidate, type DryRun, dryRun, whyIneligible } from "./preemption.ts";

export interface Diagnosis {
  message: string;
  /** The names of the plugins that rejected a node. They know which changes are worth another try. */
  plugins: string[];
  preemption?: Candidate;
  /** Set when the filters left no node. */
  shortage?: Shortage;
  /** Set when preemption was tried and cannot help, so a node that was nominated is given up. */
  hopeless?: true;
  /** Set when nodes fit, but the scheduler failed to choose among them. */
  isError?: true;
  /** Set when the pod is kept out of the queue. The message is then Podlab's, since Kubernetes shows none. */
  isGated?: true;
  /** A claim that is to give up its devices. */
  deallocate?: ResourceClaim;
}

/** Why the filters left no node. */
export interface Shortage {
  /** The message without what it says of preemption. */
  summary: string;
  /** A reason that was found before any node was asked has no count. */
  reasons: { reason: string; nodes?: number }[];
}

/** Only for a pod that got no node. */
export function diagnose(cycle: Cycle, lot: number): Diagnosis {
  const { nodes } = cycle.snapshot;
  const stop = cycle.isGated ? cycle.refusal : cycle.filterError;
  if (stop) {
    const how = cycle.isGated ? { isGated: true } as const : { isError: true } as const;
    return { message: stop.failures[0].reason, plugins: [stop.plugin.name], ...how };
  }
  if (nodes.length === 0) return { message: "no nodes available to schedule pods", plugins: [] };
  if (cycle.scoringError && nodes.some((node) => cycle.firstObjection(node) === undefined)) {
    return { message: cycle.scoringError, plugins: [], isError: true };
  }

  const objections = nodes.map((node) => cycle.firstObjection(node)!);
  const shared = objections.map((objection) => ({
    plugin: objection.plugin.name,
    reasons: reportedFailures(objection).map(({ reason }) => reason),
    nodes: 1,
  }));
  return diagnosisFrom(cycle, { shared, dryRun: () => dryRun(cycle, objections, lot) });
}

/** What some nodes report alike. */
export interface SharedObjection {
  plugin: string;
  reasons: string[];
  nodes: number;
}

/** What is known of the nodes once the filters have left none. */
interface Findings {
  /** In the order of the first node of each. */
  shared: SharedObjection[];
  dryRun(): DryRun;
}

export function diagnosisFrom(cycle: Cycle, findings: Findings): Diagnosis {
  const { nodes } = cycle.snapshot;
  const plugins: string[] = [];
  const counts: Counts = [];
  for (const shared of findings.shared) {
    if (!plugins.includes(shared.plugin)) plugins.push(shared.plugin);
    for (const reason of shared.reasons) count(counts, reason, shared.nodes);
  }
  const refused = cycle.refusal?.failures[0].reason;
  const shortage = refused === undefined
    ? { summary: summarize(counts, nodes.length), reasons: counts }
    : { summary: `0/${nodes.length} nodes are available: ${refused}.`, reasons: [{ reason: refused }] };
  const { remarks, ...next } = postFilter(cycle, findings);
  return { message: `${shortage.summary} ${remarks.join(", ")}`.trimEnd(), plugins, shortage, ...next };
}

type Aftermath = Pick<Diagnosis, "preemption" | "hopeless" | "deallocate"> & { remarks: string[] };

/** Each of the profile's postFilter plugins has its say, until one finds room or fails. */
function postFilter(cycle: Cycle, { dryRun }: Findings): Aftermath {
  const found: Aftermath = { remarks: [] };
  for (const name of cycle.profile.stages.postFilter) {
    if (name === "DefaultPreemption") {
      const ineligible = whyIneligible(cycle);
      const { best, reasons = [] } = ineligible ? {} : dryRun();
      if (best) return { ...found, remarks: [], preemption: best };
      const counts: Counts = [];
      for (const ofNode of reasons) for (const reason of ofNode) count(counts, reason);
      found.remarks.push(`preemption: ${ineligible ?? summarize(counts, cycle.snapshot.nodes.length)}`);
      if (!ineligible) found.hopeless = true;
    } else if (hasPrepared(cycle, name)) {
      const { message = NOTHING_TO_DEALLOCATE, deallocate } = cycle.filters.find(({ plugin }) =>
        plugin.name === name
      )?.plugin
        .postFilter?.(cycle.context, (node) => cycle.firstObjection(node)!.failures[0].reason) ?? {};
      found.remarks.push(message);
      found.deallocate = deallocate;
    } else {
      // These stray words are Kubernetes' own: the plugin misses the state that it never got to set up.
      return { remarks: ["not found"] };
    }
  }
  return found;
}

function hasPrepared({ profile, refusal }: Cycle, name: string): boolean {
  const order: readonly string[] = profile.stages.preFilter;
  return order.includes(name) && (!refusal || order.indexOf(name) <= order.indexOf(refusal.plugin.name));
}

/** How many nodes give each reason. There are few reasons, so a list is quicker than a Map. */
type Counts = { reason: string; nodes: number }[];

function count(counts: Counts, reason: string, nodes = 1): void {
  for (const each of counts) if (each.reason === reason) return void (each.nodes += nodes);
  counts.push({ reason, nodes });
}

/** The entries sort as text, so "10 a" comes before "2 b". */
function summarize(counts: Counts, total: number): string {
  const entries = counts.map(({ reason, nodes }) => `${nodes} ${reason}`).sort();
  return `0/${total} nodes are available: ${entries.join(", ")}.`;
}
