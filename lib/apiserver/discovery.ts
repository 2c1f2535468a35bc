/** Which kinds are served: the built-in ones, those that a CustomResourceDefinition names, and any that are stored. */
import { kindById, type KindInfo, servedKinds } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { defineLookup } from "../world/lookups.ts";
import { defineMemory, type World } from "../world/world.ts";

export const DEFINITION = "CustomResourceDefinition";

interface DefinitionSpec {
  group?: string;
  scope?: string;
  names?: Partial<Pick<KindInfo, "kind" | "plural" | "singular" | "shortNames" | "categories">>;
  versions?: DefinedVersion[];
}

export interface DefinedVersion {
  name?: string;
  served?: boolean;
  storage?: boolean;
  subresources?: { status?: object; scale?: object };
  schema?: { openAPIV3Schema?: Record<string, unknown> };
  additionalPrinterColumns?: PrinterColumn[];
}

export interface PrinterColumn {
  name: string;
  type: string;
  format?: string;
  description?: string;
  priority?: number;
  jsonPath: string;
}

/** Each version that it serves, the stored one first. */
export function definedKinds(definition: KubeObject): KindInfo[] {
  const { group = "", scope, names = {}, versions = [] } = (definition.spec ?? {}) as DefinitionSpec;
  if (!group || !names.kind) return [];
  const usual = kindById(`${names.kind}.${group}`);
  if (usual.builtIn) return [];
  return versions.filter(({ served }) => served).sort((a, b) => Number(!a.storage) - Number(!b.storage))
    .map(({ name: version = "", subresources }) => ({
      ...usual,
      ...names,
      plural: names.plural || usual.plural,
      version,
      apiVersion: `${group}/${version}`,
      namespaced: scope !== "Cluster",
      hasStatus: subresources?.status !== undefined,
    }));
}

const definitionsOf = defineLookup(
  DEFINITION,
  (definition) => definedKinds(definition).slice(0, 1).map(({ id }) => id),
);

/** By id: the kinds whose definition has been deleted. */
export const withdrawn = defineMemory<true>("withdrawn kinds");

export function discover(world: World): KindInfo[] {
  const defined = world.store.list(DEFINITION).flatMap(definedKinds);
  // Manifests often hold custom resources whose definitions are installed by other means.
  const others = world.store.kinds().map(kindById).filter(({ id, builtIn }) =>
    !builtIn && !defined.some((kind) => kind.id === id) &&
    (!withdrawn.get(world, id) || world.store.list(id).length > 0)
  );
  return [...servedKinds(), ...defined, ...others];
}

/** A custom kind's definition overrules what a client has guessed of its names and scope. */
export function asServed(world: World, kind: KindInfo): KindInfo {
  // Both groups serve the same Events.
  if (kind.id === "Event.events.k8s.io") return { ...kind, id: "Event" };
  const [definition] = kind.builtIn ? [] : definitionsOf(world, kind.id);
  if (!definition) return kind;
  const versions = definedKinds(definition);
  return versions.find(({ version }) => version === kind.version) ?? versions[0];
}

/** What a custom kind's definition says of the version that `kind` is in. */
export function definedVersion(world: World, kind: KindInfo): DefinedVersion | undefined {
  const [definition] = kind.builtIn ? [] : definitionsOf(world, kind.id);
  return (definition?.spec as DefinitionSpec | undefined)?.versions?.find(({ name }) =>
    name === kind.version
  );
}

/** The fields that a custom kind's definition lets a field selector name. */
export function selectableFields(world: World, kind: KindInfo): string[] {
  const [definition] = kind.builtIn ? [] : definitionsOf(world, kind.id);
  const { versions = [] } = (definition?.spec ?? {}) as {
    versions?: { name?: string; selectableFields?: { jsonPath?: string }[] }[];
  };
  const fields = versions.find(({ name }) => name === kind.version)?.selectableFields ?? [];
  return fields.map(({ jsonPath }) => String(jsonPath).slice(1));
}
