/** Keeps a ReplicaSet's active pods by node, so that a step of a rollout compares one pod of each node and not all. */
import type { Pod } from "../../api/types.ts";
import { Heap } from "../../base/heap.ts";
import { keepCount } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { type Candidate, candidateFor, firstAmong, orderAt } from "../shared/scale_down_order.ts";

/** A node, or the want of one. */
interface Host {
  crowding: number;
  candidates: Set<Candidate>;
  /** The first of them to go, once that has been asked. */
  leader?: Candidate;
}

const newHost = (): Host => ({ crowding: 0, candidates: new Set(), leader: undefined });

export class Departures {
  /** By UID. */
  readonly #candidates = new Map<string, Candidate>();
  readonly #hosts = new Map<string | undefined, Host>();
  /** How many pods were created at each time, and how many have been Ready since it. */
  readonly #created = new Map<number, number>();
  readonly #readySince = new Map<number, number>();

  /** Takes in a pod's latest version, or that it is no longer active. */
  enter(uid: string, pod: Pod | undefined): void {
    const old = this.#candidates.get(uid);
    if (old) this.#count(old, -1);
    if (!pod) return void this.#candidates.delete(uid);
    const candidate = candidateFor(pod, entry(this.#hosts, pod.spec.nodeName, newHost));
    this.#candidates.set(uid, candidate);
    this.#count(candidate, 1);
  }

  /** The `count` pods that go first. */
  first(count: number, now: number, crowdingOn: (node: string | undefined) => number): Pod[] {
    this.#hosts.forEach((host, node) => host.crowding = crowdingOn(node));
    const isOfOneAge = this.#created.size <= 1 && this.#readySince.size <= 1;
    const shortlist = isOfOneAge ? this.#onLeadingHosts(count, now) : [...this.#candidates.values()];
    return firstAmong(shortlist, count, now);
  }

  /** Where the order is strict, the first few pods are on the nodes whose leaders are the first few leaders. */
  #onLeadingHosts(count: number, now: number): Candidate[] {
    const order = orderAt(now);
    const earlier = (a: Candidate, b: Candidate): Candidate => order(a, b) < 0 ? a : b;
    const lastFirst = new Heap<Host>((a, b) => order(a.leader!, b.leader!) > 0);
    for (const host of this.#hosts.values()) {
      host.leader ??= [...host.candidates].reduce(earlier);
      if (lastFirst.size === count && order(host.leader, lastFirst.peek().leader!) < 0) lastFirst.pop();
      if (lastFirst.size < count) lastFirst.push(host);
    }
    return Array.from({ length: lastFirst.size }, () => [...lastFirst.pop().candidates]).flat();
  }

  #count(candidate: Candidate, sign: 1 | -1): void {
    const { pod: { spec: { nodeName } }, created, readySince } = candidate;
    keepCount(this.#created, created, sign);
    if (readySince !== undefined) keepCount(this.#readySince, readySince, sign);
    const host = this.#hosts.get(nodeName)!;
    host.leader = undefined;
    if (sign > 0) host.candidates.add(candidate);
    else host.candidates.delete(candidate);
    if (host.candidates.size === 0) this.#hosts.delete(nodeName);
  }
}
