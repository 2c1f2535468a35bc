/** Finding related objects without a scan. Results are in no promised order, unless one is named. */
import { changeIndex, LabelIndex } from "../api/matching/label_index.ts";
import { Selecting, serviceSelector } from "../api/matching/selecting.ts";
import { matchesSelector } from "../api/matching/selectors.ts";
import type {
  Change,
  KubeObject,
  LabelSelector,
  ObjectOf,
  Pod,
  PodDisruptionBudget,
  Service,
} from "../api/types.ts";
import { entry, equal, leaveGroup } from "../base/records.ts";
import { defineLazyIndex, type World } from "./world.ts";

/** Objects by group, then by UID. */
type Groups = Map<string, Map<string, KubeObject>>;

const newGroup = (): Map<string, KubeObject> => new Map();

/** Makes a lookup of the objects of `kind` ("*" for all) by each of the keys that `groupsOf` gives them. */
export function defineLookup<K extends string>(
  kind: K,
  groupsOf: (object: ObjectOf<K>) => string[],
): (world: World, group: string) => ObjectOf<K>[] {
  const add = (groups: Groups, object: KubeObject, names: string[]): void => {
    for (let i = 0; i < names.length; i++) {
      entry(groups, names[i], newGroup).set(object.metadata.uid!, object);
    }
  };
  const current = defineLazyIndex<Groups>({
    kind: kind === "*" ? undefined : kind,
    build({ store }) {
      const groups: Groups = new Map();
      for (const id of kind === "*" ? store.kinds() : [kind]) {
        for (const object of store.list<string>(id)) add(groups, object, groupsOf(object as ObjectOf<K>));
      }
      return groups;
    },
    update(groups, { before, after }) {
      const names = after ? groupsOf(after as ObjectOf<K>) : [];
      const former = before ? groupsOf(before as ObjectOf<K>) : [];
      for (let i = 0; i < former.length; i++) {
        if (!names.includes(former[i])) leaveGroup(groups, former[i], before!.metadata.uid!);
      }
      if (after) add(groups, after, names);
    },
    moveTo() {},
  });
  return (world, group) => [...current(world).get(group)?.values() ?? []] as ObjectOf<K>[];
}

/** The pods bound to a node, finished ones included. */
export const podsOnNode: (world: World, node: string) => Pod[] = defineLookup(
  "Pod",
  ({ spec }) => spec.nodeName ? [spec.nodeName] : [],
);

const ownerUidsOf = ({ metadata }: KubeObject): string[] =>
  metadata.ownerReferences?.map(({ uid }) => uid) ?? [];

/** The objects that name a UID among their owners. */
export const dependentsOf: (world: World, uid: string) => KubeObject[] = defineLookup("*", ownerUidsOf);

/** A workload's few revisions are asked for at each of its syncs, so they are kept apart from its many pods. */
const REVISIONS = new Map(
  ["ControllerRevision", "ReplicaSet"].map((kind) => [kind, defineLookup(kind, ownerUidsOf)]),
);

export function ownedBy<K extends string>(world: World, { metadata }: KubeObject, kind: K): ObjectOf<K>[] {
  return (REVISIONS.get(kind)?.(world, metadata.uid!) ??
    dependentsOf(world, metadata.uid!).filter((object) => object.kind === kind)) as ObjectOf<K>[];
}

/** Makes a lookup of the objects of `kind` in a namespace that a selector matches, among those that `counts`. */
export function defineLabelLookup<K extends string>(
  kind: K,
  counts: (object: KubeObject) => boolean = () => true,
): (world: World, namespace: string, selector: LabelSelector | undefined) => ObjectOf<K>[] {
  /** Names, by namespace. A write that leaves the labels alone then costs nothing. */
  type Indexes = Map<string, LabelIndex<string>>;
  const counted = (object?: KubeObject): KubeObject | undefined =>
    object && counts(object) ? object : undefined;
  const update = (indexes: Indexes, change: Change): void => {
    const before = counted(change.before);
    const after = counted(change.after);
    if (before && after ? equal(before.metadata.labels, after.metadata.labels) : before === after) return;
    const { namespace = "", name } = (after ?? before)!.metadata;
    changeIndex(indexes, namespace, LabelIndex<string>, (index) => {
      if (before) index.delete(name);
      if (after) index.add(name, after.metadata.labels);
    });
  };
  const current = defineLazyIndex<Indexes>({
    kind,
    build({ store }) {
      const indexes: Indexes = new Map();
      for (const after of store.list<string>(kind)) update(indexes, { kind, after });
      return indexes;
    },
    update,
    moveTo() {},
  });
  return (world, namespace, selector) =>
    current(world).get(namespace)?.candidatesFor(selector)
      .map((name) => world.store.get<string>(kind, namespace, name)!)
      .filter(({ metadata }) => matchesSelector(selector, metadata.labels)) as ObjectOf<K>[] ?? [];
}

/** The pods of a namespace that a selector matches. */
export const podsMatching: (world: World, namespace: string, selector: LabelSelector | undefined) => Pod[] =
  defineLabelLookup("Pod");

/** Makes a lookup of the objects of `kind` that select an object in their namespace, in the store's order. */
export function defineSelectorLookup<K extends string>(
  kind: K,
  selectorOf: (object: ObjectOf<K>) => LabelSelector | undefined,
): (world: World, selected: KubeObject) => ObjectOf<K>[] {
  const current = defineLazyIndex<Selecting<K>>({
    kind,
    build: ({ store }) => new Selecting(store, kind, selectorOf),
    update: (selecting, change) => selecting.apply(change),
    moveTo() {},
  });
  return (world, { metadata: { namespace, labels } }) =>
    world.store.hasAny(kind, namespace) ? current(world).find(world.store, namespace, labels) : [];
}

/** The disruption budgets that an eviction of the pod would have to satisfy. */
export const budgetsOver: (world: World, pod: Pod) => PodDisruptionBudget[] = defineSelectorLookup(
  "PodDisruptionBudget",
  ({ spec }) => spec?.selector,
);

export const servicesOver: (world: World, pod: Pod) => Service[] = defineSelectorLookup(
  "Service",
  serviceSelector,
);
