/** Finding related objects without a scan. Results are in no promised order. */
import { matchesSelector } from "../api/matching/selectors.ts";
import type { KubeObject, LabelSelector, ObjectOf, Pod } from "../api/types.ts";
import { entry, leaveGroup, own } from "../base/records.ts";
import { defineLazyIndex, type World } from "./world.ts";

/** Objects by group, then by UID. */
type Groups = Map<string, Map<string, KubeObject>>;

/** Makes a lookup of the objects of `kind` ("*" for all) by each of the keys that `groupsOf` gives them. */
export function defineLookup<K extends string>(
  kind: K,
  groupsOf: (object: ObjectOf<K>) => string[],
): (world: World, group: string) => ObjectOf<K>[] {
  const add = (groups: Groups, object: KubeObject, names: string[]): void => {
    for (const name of names) entry(groups, name, () => new Map()).set(object.metadata.uid!, object);
  };
  const current = defineLazyIndex<Groups>({
    build({ store }) {
      const groups: Groups = new Map();
      for (const id of kind === "*" ? store.kinds() : [kind]) {
        for (const object of store.list<string>(id)) add(groups, object, groupsOf(object as ObjectOf<K>));
      }
      return groups;
    },
    update(groups, { kind: changed, before, after }) {
      if (kind !== "*" && changed !== kind) return;
      const names = after ? groupsOf(after as ObjectOf<K>) : [];
      for (const name of before ? groupsOf(before as ObjectOf<K>) : []) {
        if (!names.includes(name)) leaveGroup(groups, name, before!.metadata.uid!);
      }
      if (after) add(groups, after, names);
    },
  });
  return (world, group) => [...current(world).get(group)?.values() ?? []] as ObjectOf<K>[];
}

/** The pods bound to a node, finished ones included. */
export const podsOnNode: (world: World, node: string) => Pod[] = defineLookup(
  "Pod",
  ({ spec }) => spec.nodeName ? [spec.nodeName] : [],
);

/** The objects that name a UID among their owners. */
export const dependentsOf: (world: World, uid: string) => KubeObject[] = defineLookup(
  "*",
  ({ metadata }) => metadata.ownerReferences?.map(({ uid }) => uid) ?? [],
);

export function ownedBy<K extends string>(world: World, owner: KubeObject, kind: K): ObjectOf<K>[] {
  return dependentsOf(world, owner.metadata.uid!).filter((object) => object.kind === kind) as ObjectOf<K>[];
}

const lookupsByLabel = new Map<string, (world: World, group: string) => Pod[]>();

/** The pods of a namespace that a selector matches. */
export function podsMatching(world: World, namespace: string, selector: LabelSelector | undefined): Pod[] {
  const [key, value] = Object.entries(selector?.matchLabels ?? {})[0] ?? [];
  const candidates = key === undefined
    ? world.store.list("Pod", namespace)
    : entry(lookupsByLabel, key, () =>
      defineLookup("Pod", ({ metadata }) => {
        const label = own(metadata.labels, key);
        return label === undefined ? [] : [`${metadata.namespace}/${label}`];
      }))(world, `${namespace}/${value}`);
  return candidates.filter((pod) => matchesSelector(selector, pod.metadata.labels));
}
