/** Finds the PersistentVolume that a claim gets, without a scan. Built once, it then follows each write. */
import { matchesSelector } from "../api/matching/selectors.ts";
import { keyOf } from "../api/metadata.ts";
import { isReachableFrom } from "../api/storage.ts";
import type { Change, LabelSelector, Node, PersistentVolume, PersistentVolumeClaim } from "../api/types.ts";
import { entry, leaveGroup, own } from "../base/records.ts";
import { compareText } from "../base/text.ts";
import { isFree, isOfTypeFor, reservedVolume, sizeOf, sizeWanted, typeOf } from "./volume_matching.ts";

type Claim = PersistentVolumeClaim;

interface Offer {
  volume: PersistentVolume;
  size: number;
}

/** Free volumes that differ to a claim only in size and labels, the smallest first. */
interface Shelf {
  /** The same for all shelves of one type. */
  type: number;
  offers: Offer[];
}

/** The free volumes that have one node affinity, by type. */
interface Place {
  sample: PersistentVolume;
  shelves: Map<number, Shelf>;
}

/** Gives the smallest volume that the node reaches, leaving out those that are `taken`. */
export type Chooser = (node: Node, taken: readonly PersistentVolume[]) => PersistentVolume | undefined;

/** Up to this many volumes with a label are tried one by one. */
const FEW = 16;

const bySize = (a: Offer, b: Offer): number =>
  a.size - b.size || compareText(a.volume.metadata.name, b.volume.metadata.name);

export class VolumeCatalog {
  /** By the claim's key, then by name. */
  readonly #reserved = new Map<string, Map<string, PersistentVolume>>();
  /** The free ones by `key=value`, then by name. */
  readonly #labelled = new Map<string, Map<string, Offer>>();
  /** Each type with all its free volumes, wherever they are. */
  readonly #types = new Map<string, Shelf & { sample: PersistentVolume }>();
  /** The free ones by name, each with the shelves that it is on. */
  readonly #free = new Map<string, { offer: Offer; shelves: Shelf[] }>();
  readonly #places = new Map<string, Place>();
  /** The places that only nodes with some label reach, by its key and value. */
  readonly #anchored = new Map<string, Map<string, Place[]>>();
  readonly #unanchored: Place[] = [];
  #reached = new WeakMap<Node, Shelf[]>();

  constructor(volumes: PersistentVolume[]) {
    for (const volume of volumes) this.#add(volume);
  }

  apply(change: Change): void {
    if (change.kind !== "PersistentVolume") return;
    const { before, after } = change as Change<PersistentVolume>;
    if (before) this.#remove(before);
    if (after) this.#add(after);
  }

  /** The volume that was set aside for the claim. */
  reservedFor(claim: Claim): PersistentVolume | undefined {
    const named = this.#reserved.get(keyOf(claim));
    return named && reservedVolume(claim, [...named.values()]);
  }

  /** For a claim that binds at once: the volume with the fewest access modes wins, and only then the smallest. */
  bestFor(claim: Claim): PersistentVolume | undefined {
    const size = sizeWanted(claim);
    const offers = this.#fewFor(claim) ??
      [...this.#types.values()].filter(({ sample }) => isOfTypeFor(sample, claim))
        .flatMap((shelf) => firstOn(shelf, size, claim.spec.selector, []) ?? []);
    const modes = ({ volume }: Offer): number => volume.spec.accessModes?.length ?? 0;
    return this.reservedFor(claim) ?? offers.sort((a, b) => modes(a) - modes(b) || bySize(a, b))[0]?.volume;
  }

  /** Holds until the next write. Undefined if no node could have a volume for the claim. */
  chooserFor(claim: Claim): Chooser | undefined {
    const reserved = this.reservedFor(claim);
    const few = reserved ? [reserved] : this.#fewFor(claim)?.sort(bySize).map(({ volume }) => volume);
    if (few) return (node, taken) => few.find((each) => isReachableFrom(each, node) && !taken.includes(each));
    const suits = [...this.#types.values()].map(({ sample, offers }) =>
      offers.length > 0 && isOfTypeFor(sample, claim)
    );
    if (!suits.includes(true)) return undefined;
    const size = sizeWanted(claim);
    return (node, taken) => {
      let best: Offer | undefined;
      for (const shelf of this.#reached.get(node) ?? this.#findShelves(node)) {
        const offer = suits[shelf.type] ? firstOn(shelf, size, claim.spec.selector, taken) : undefined;
        if (offer && (!best || bySize(offer, best) < 0)) best = offer;
      }
      return best?.volume;
    };
  }

  /** All that suit the claim, if its selector leaves only a few. */
  #fewFor(claim: Claim): Offer[] | undefined {
    const { selector } = claim.spec;
    if (!selector) return undefined;
    const required = [
      ...Object.entries(selector.matchLabels ?? {}).map(([key, value]) => ({ key, values: [value] })),
      ...selector.matchExpressions?.filter(({ operator }) => operator === "In") ?? [],
    ];
    return required
      .map(({ key, values = [] }) => values.flatMap((value) => this.#labelled.get(`${key}=${value}`) ?? []))
      .find((groups) => groups.every(({ size }) => size <= FEW))
      ?.flatMap((group) => [...group.values()])
      .filter(({ volume, size }) =>
        size >= sizeWanted(claim) && isOfTypeFor(volume, claim) &&
        matchesSelector(selector, volume.metadata.labels)
      );
  }

  #findShelves(node: Node): Shelf[] {
    const anchored = [...this.#anchored].flatMap(([key, byValue]) =>
      byValue.get(own(node.metadata.labels, key) ?? "") ?? []
    );
    const shelves = [...anchored, ...this.#unanchored].filter(({ sample }) => isReachableFrom(sample, node))
      .flatMap((place) => [...place.shelves.values()]);
    this.#reached.set(node, shelves);
    return shelves;
  }

  #add(volume: PersistentVolume): void {
    const { metadata: { name }, spec: { claimRef } } = volume;
    if (claimRef) entry(this.#reserved, claimKeyOf(volume), () => new Map()).set(name, volume);
    if (!isFree(volume)) return;
    const offer = { volume, size: sizeOf(volume) };
    for (const label of labelsOf(volume)) entry(this.#labelled, label, () => new Map()).set(name, offer);
    const shelves = this.#shelvesOf(volume);
    for (const { offers } of shelves) offers.splice(positionOf(offers, offer), 0, offer);
    this.#free.set(name, { offer, shelves });
  }

  #remove(volume: PersistentVolume): void {
    const { metadata: { name }, spec: { claimRef } } = volume;
    if (claimRef) leaveGroup(this.#reserved, claimKeyOf(volume), name);
    if (!isFree(volume)) return;
    const { offer, shelves } = this.#free.get(name)!;
    this.#free.delete(name);
    for (const label of labelsOf(volume)) leaveGroup(this.#labelled, label, name);
    for (const { offers } of shelves) offers.splice(positionOf(offers, offer), 1);
  }

  #shelvesOf(sample: PersistentVolume): Shelf[] {
    const types = this.#types;
    const all = entry(types, typeOf(sample), () => ({ type: types.size, offers: [], sample }));
    const affinity = JSON.stringify(sample.spec.nodeAffinity ?? {});
    const place = entry(this.#places, affinity, () => this.#newPlace(sample));
    const here = entry(place.shelves, all.type, () => {
      this.#reached = new WeakMap();
      return { type: all.type, offers: [] };
    });
    return [all, here];
  }

  #newPlace(sample: PersistentVolume): Place {
    const place: Place = { sample, shelves: new Map() };
    const terms = sample.spec.nodeAffinity?.required?.nodeSelectorTerms ?? [];
    // Of a term's labels, the one that the fewest places share so far tells nodes apart best.
    const anchors = terms.map(({ matchExpressions = [] }) =>
      matchExpressions.filter(({ operator }) => operator === "In").map(({ key, values = [] }) => {
        const byValue = entry(this.#anchored, key, () => new Map<string, Place[]>());
        return values.map((value) => entry(byValue, value, () => []));
      }).sort((a, b) => (a[0]?.length ?? 0) - (b[0]?.length ?? 0))[0]
    );
    const isAnchored = anchors.length > 0 && anchors.every(Boolean);
    for (const places of isAnchored ? anchors.flat() : [this.#unanchored]) places.push(place);
    return place;
  }
}

export function claimKeyOf({ spec: { claimRef } }: PersistentVolume): string {
  return `${claimRef!.namespace}/${claimRef!.name}`;
}

function labelsOf({ metadata }: PersistentVolume): string[] {
  return metadata.labels ? Object.entries(metadata.labels).map(([key, value]) => `${key}=${value}`) : [];
}

function positionOf(offers: Offer[], offer: Offer): number {
  return partitionPoint(offers, (other) => bySize(other, offer) < 0);
}

function partitionPoint(offers: Offer[], isBefore: (offer: Offer) => boolean): number {
  let low = 0;
  for (let high = offers.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (isBefore(offers[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function firstOn(
  { offers }: Shelf,
  size: number,
  selector: LabelSelector | undefined,
  taken: readonly PersistentVolume[],
): Offer | undefined {
  const start = offers.length > 0 && offers[0].size < size ? firstOfSize(offers, size) : 0;
  for (let i = start; i < offers.length; i++) {
    const { volume } = offers[i];
    if (!taken.includes(volume) && (!selector || matchesSelector(selector, volume.metadata.labels))) {
      return offers[i];
    }
  }
}

function firstOfSize(offers: Offer[], size: number): number {
  return partitionPoint(offers, (offer) => offer.size < size);
}
