/** Counts of pods by topology domain. A domain is the nodes that share one value of a label. */
import type { Pod } from "../api/types.ts";
import { entry, own } from "../base/records.ts";
import type { NodeInfo } from "./node_info.ts";
import type { PodGroup } from "./pod_group.ts";
import type { Snapshot } from "./snapshot.ts";

/** Feasible nodes that look alike to every tally, and one that stands for them all. */
export interface Cohort {
  readonly node: NodeInfo;
  readonly size: number;
}

/** What to count. */
export interface Census {
  topologyKey: string;
  /** Makes each node that has the label a domain of its own, even where two share a value. */
  byNode?: boolean;
  /** Includes every pod that counts. */
  among: Iterable<PodGroup>;
  /** How much a pod counts for. It may read only what the pods of a group in `among` share. */
  weigh(pod: Pod): number;
  /** The nodes whose pods count; without it, all. */
  includes?(node: NodeInfo): boolean;
}

interface Topology {
  /** Each node's domain, by the node's index. */
  domains: Int32Array;
  /** Each domain's label value. */
  values: string[];
  /** Whether no two nodes share a domain. */
  solitary: boolean;
}

const NO_DOMAIN = -1;

function topologyOf({ nodes }: Snapshot, { topologyKey, byNode }: Census): Topology {
  const values: string[] = [];
  const known = new Map<string, number>();
  const domains = Int32Array.from(nodes, ({ name, object }) => {
    const value = own(object.metadata.labels, topologyKey);
    return value === undefined
      ? NO_DOMAIN
      : entry(known, byNode ? name : value, () => values.push(value) - 1);
  });
  return {
    domains,
    values,
    solitary: domains.filter((domain) => domain !== NO_DOMAIN).length === values.length,
  };
}

export class Tally {
  readonly topologyKey: string;
  /** The sum over every domain. */
  total = 0;
  readonly #snapshot: Snapshot;
  readonly #census: Census;
  readonly #topology: Topology;
  readonly #counts: Int32Array;
  /** How many domains have each count, once someone has asked for the least. */
  #levels?: Map<number, number>;
  #least?: number;
  #included?: number[];

  constructor(snapshot: Snapshot, census: Census) {
    this.topologyKey = census.topologyKey;
    this.#snapshot = snapshot;
    this.#census = census;
    const key = `topology ${census.byNode} ${census.topologyKey}`;
    this.#topology = snapshot.rememberOfLabels(key, () => topologyOf(snapshot, census));
    this.#counts = new Int32Array(this.#topology.values.length);
    for (const { sample, countByNode } of census.among) {
      const weight = census.weigh(sample);
      if (weight !== 0) { for (const [node, count] of countByNode) this.#add(node, weight * count); }
    }
  }

  /** Whether the node has the label. */
  covers(node: NodeInfo): boolean {
    return this.#topology.domains[node.index] !== NO_DOMAIN;
  }

  /** The count in the node's domain; 0 when it is in none. */
  at(node: NodeInfo): number {
    const domain = this.#topology.domains[node.index];
    return domain === NO_DOMAIN ? 0 : this.#counts[domain];
  }

  /** The node's value for the label. */
  domainOf(node: NodeInfo): string {
    return this.#topology.values[this.#topology.domains[node.index]] ?? "";
  }

  /** A number that two nodes share only if this tally cannot tell them apart, until a pod lands on one. */
  signature(node: NodeInfo): number {
    const domain = this.#topology.domains[node.index];
    if (domain === NO_DOMAIN || !this.#topology.solitary) return domain + 1;
    const count = this.#counts[domain];
    return count < 0 ? -2 * count : 2 * count + 1;
  }

  /** How many domains have a node that the census includes. */
  get domainCount(): number {
    return this.#includedDomains().length;
  }

  /** The lowest count among those domains. */
  least(): number {
    if (this.#levels === undefined) {
      this.#levels = new Map();
      for (const domain of this.#includedDomains()) shift(this.#levels, this.#counts[domain], 1);
    }
    return this.#least ??= Math.min(...this.#levels.keys());
  }

  /** Their counts, by label value. */
  byDomain(): Record<string, number> {
    const { values } = this.#topology;
    return Object.fromEntries(
      this.#includedDomains().map((domain) => [values[domain], this.#counts[domain]]),
    );
  }

  /** How many domains the cohorts span. The nodes without the label count as one more. */
  domainsAmong(cohorts: readonly Cohort[]): number {
    const { domains, solitary } = this.#topology;
    const shared = new Set<number>();
    let alone = 0;
    for (const { node, size } of cohorts) {
      if (solitary && this.covers(node)) alone += size;
      else shared.add(domains[node.index]);
    }
    return alone + shared.size;
  }

  /** The pods that count: those in the domain of `node`, or without it all. */
  pods(node?: NodeInfo): Pod[] {
    const { domains } = this.#topology;
    const nodes = node && this.#topology.solitary ? [node] : this.#snapshot.nodes;
    return nodes
      .filter((other) => (!node || domains[other.index] === domains[node.index]) && this.#includes(other))
      .flatMap(({ pods }) => pods.filter((pod) => this.#census.weigh(pod) !== 0));
  }

  /** How much a pod counts for, on a node that counts. */
  weigh(pod: Pod): number {
    return this.#census.weigh(pod);
  }

  /** Takes in a pod's arrival on a node (1) or its leaving (-1). */
  update(pod: Pod, node: NodeInfo, sign: 1 | -1): void {
    const weight = this.#census.weigh(pod);
    if (weight !== 0) this.#add(node, sign * weight);
  }

  #add(node: NodeInfo, amount: number): void {
    if (!this.#includes(node)) return;
    const domain = this.#topology.domains[node.index];
    if (this.#levels) {
      this.#least = undefined;
      shift(this.#levels, this.#counts[domain], -1);
      shift(this.#levels, this.#counts[domain] + amount, 1);
    }
    this.#counts[domain] += amount;
    this.total += amount;
  }

  #includes(node: NodeInfo): boolean {
    return this.covers(node) && (this.#census.includes?.(node) ?? true);
  }

  #includedDomains(): number[] {
    if (this.#included) return this.#included;
    const found = new Set<number>();
    for (const node of this.#snapshot.nodes) {
      if (found.size === this.#counts.length) break;
      const domain = this.#topology.domains[node.index];
      if (!found.has(domain) && this.#includes(node)) found.add(domain);
    }
    return this.#included = [...found];
  }
}

function shift(levels: Map<number, number>, level: number, by: number): void {
  const domains = (levels.get(level) ?? 0) + by;
  if (domains === 0) levels.delete(level);
  else levels.set(level, domains);
}
