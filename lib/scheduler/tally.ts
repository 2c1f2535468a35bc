/** Counts of pods by topology domain. A domain is the nodes that share one value of a label. */
import type { Pod } from "../api/types.ts";
import { keepCount } from "../base/numbers.ts";
import { entry, own, remembering, repeatedJson } from "../base/records.ts";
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
  /** All that `includes` goes by, besides the Node object. */
  includedBy?: unknown;
}

export interface Topology {
  /** Tells it from the others. */
  id: string;
  /** Each node's domain, by the node's index. */
  domains: Int32Array;
  /** Each domain's label value. */
  values: string[];
  /** Whether no two nodes share a domain. */
  solitary: boolean;
  /** The index of a node in each domain. */
  members: number[];
}

const NO_DOMAIN = -1;

const domainsKey = repeatedJson();
const idOfDomains = remembering((label) => `domains of ${label}`);
const idOfNodes = remembering((label) => `nodes with ${label}`);

function topologyOf({ nodes }: Snapshot, { topologyKey, byNode }: Census, id: string): Topology {
  const values: string[] = [];
  const members: number[] = [];
  const known = new Map<string, number>();
  const domains = Int32Array.from(nodes, ({ name, object, index }) => {
    const value = own(object.metadata.labels, topologyKey);
    if (value === undefined) return NO_DOMAIN;
    return entry(known, byNode ? name : value, () => (members.push(index), values.push(value) - 1));
  });
  const solitary = domains.filter((domain) => domain !== NO_DOMAIN).length === values.length;
  return { id, domains, values, solitary, members };
}

/** A number that two nodes share if no tally over the topology can tell them apart, while it counts nothing on them. */
export function plainSignature({ domains, solitary }: Topology, index: number): number {
  return solitary ? Number(domains[index] !== NO_DOMAIN) : domains[index] + 1;
}

/** A place in a list for any count, negative ones too. */
export function slotOf(count: number): number {
  return count < 0 ? -2 * count : 2 * count + 1;
}

export class Tally {
  readonly topologyKey: string;
  readonly topology: Topology;
  /** The sum over every domain. */
  total = 0;
  /** Every node on which it has counted a pod, perhaps more than once. */
  readonly hosts: NodeInfo[] = [];
  readonly #snapshot: Snapshot;
  readonly #census: Census;
  /** The domains that have counted a pod. */
  readonly #counted: number[] = [];
  /** By domain, for those. It is made with the first count, since many tallies never get one. */
  #counts?: number[];
  /** How many domains have each count, once someone has asked for the least. */
  #levels?: Map<number, number>;
  #least?: number;
  #included?: number[];

  constructor(snapshot: Snapshot, census: Census) {
    this.topologyKey = census.topologyKey;
    this.#snapshot = snapshot;
    this.#census = census;
    const id = (census.byNode ? idOfNodes : idOfDomains)(census.topologyKey);
    this.topology = snapshot.rememberOfLabels(id, () => topologyOf(snapshot, census, id));
    for (const { sample, countByNode } of census.among) {
      const weight = census.weigh(sample);
      if (weight !== 0) countByNode.forEach((count, node) => this.add(node, weight * count));
    }
  }

  /** Whether the node has the label. */
  covers(node: NodeInfo): boolean {
    return this.topology.domains[node.index] !== NO_DOMAIN;
  }

  /** The count in the node's domain; 0 when it is in none. */
  at(node: NodeInfo): number {
    return this.#countIn(this.topology.domains[node.index]);
  }

  /** The node's value for the label. */
  domainOf(node: NodeInfo): string {
    return this.topology.values[this.topology.domains[node.index]] ?? "";
  }

  /** A number that two nodes share only if this tally cannot tell them apart, until a pod lands on one. */
  signature(index: number): number {
    const { solitary, domains } = this.topology;
    const count = solitary ? this.#countIn(domains[index]) : 0;
    if (count === 0) return plainSignature(this.topology, index);
    return slotOf(count);
  }

  /** Where each node is a domain of its own, tells the index and the count of each that has counted a pod. */
  eachOwnCount(tell: (index: number, count: number) => void): void {
    const { solitary, members } = this.topology;
    if (solitary) { for (const domain of this.#counted) tell(members[domain], this.#countIn(domain)); }
  }

  /** How many domains have a node that the census includes. */
  get domainCount(): number {
    return this.#includedDomains().length;
  }

  /** The lowest count among those domains. */
  least(): number {
    if (this.#levels === undefined) {
      this.#levels = new Map();
      keepCount(this.#levels, 0, this.domainCount - this.#counted.length);
      for (const domain of this.#counted) keepCount(this.#levels, this.#countIn(domain), 1);
    }
    return this.#least ??= Math.min(...this.#levels.keys());
  }

  /** Their counts, by label value. */
  byDomain(): Record<string, number> {
    const { values } = this.topology;
    return Object.fromEntries(
      this.#includedDomains().map((domain) => [values[domain], this.#countIn(domain)]),
    );
  }

  /** How many domains the cohorts span. The nodes without the label count as one more. */
  domainsAmong(cohorts: readonly Cohort[]): number {
    const { domains, solitary } = this.topology;
    const shared: number[] = [];
    let count = 0;
    for (let i = 0; i < cohorts.length; i++) {
      const domain = domains[cohorts[i].node.index];
      if (solitary && domain !== NO_DOMAIN) count += cohorts[i].size;
      else if (shared[domain + 1] === undefined) count += shared[domain + 1] = 1;
    }
    return count;
  }

  /** The pods that count: those in the domain of `node`, or without it all. */
  pods(node?: NodeInfo): Pod[] {
    const { domains } = this.topology;
    const hosts = node && this.topology.solitary ? [node].filter((it) => this.#includes(it)) : this.hosts;
    const near = hosts.filter((other) => !node || domains[other.index] === domains[node.index]);
    return [...new Set(near)].sort((a, b) => a.index - b.index)
      .flatMap(({ pods }) => pods.filter((pod) => this.#census.weigh(pod) !== 0));
  }

  /** How much a pod counts for, on a node that counts. */
  weigh(pod: Pod): number {
    return this.#census.weigh(pod);
  }

  /** Takes in a pod's arrival on a node (1) or its leaving (-1). */
  update(pod: Pod, node: NodeInfo, sign: 1 | -1): void {
    this.add(node, sign * this.#census.weigh(pod));
  }

  add(node: NodeInfo, amount: number): void {
    if (amount === 0 || !this.#includes(node)) return;
    const domain = this.topology.domains[node.index];
    const count = this.#countIn(domain);
    if (this.#levels) {
      this.#least = undefined;
      keepCount(this.#levels, count, -1);
      keepCount(this.#levels, count + amount, 1);
    }
    const counts = this.#counts ??= new Array(this.topology.values.length);
    if (counts[domain] === undefined) this.#counted.push(domain);
    counts[domain] = count + amount;
    this.total += amount;
    this.hosts.push(node);
  }

  #countIn(domain: number): number {
    return domain === NO_DOMAIN ? 0 : this.#counts?.[domain] ?? 0;
  }

  #includes(node: NodeInfo): boolean {
    return this.covers(node) && (this.#census.includes?.(node) ?? true);
  }

  #includedDomains(): number[] {
    return this.#included ??= this.#snapshot.remember(
      domainsKey([this.topology.id, this.#census.includedBy]),
      () => this.#findIncludedDomains(),
    );
  }

  #findIncludedDomains(): number[] {
    const { domains, values } = this.topology;
    const isFound = new Uint8Array(values.length);
    const found: number[] = [];
    for (const node of this.#snapshot.nodes) {
      if (found.length === values.length) break;
      const domain = domains[node.index];
      if (isFound[domain] || !this.#includes(node)) continue;
      isFound[domain] = 1;
      found.push(domain);
    }
    return found;
  }
}
