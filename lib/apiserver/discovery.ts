/** Which kinds are served: the built-in ones, those that a CustomResourceDefinition names, and any that are stored. */
import type { DefinedVersion, Definition } from "../api/custom/definition.ts";
import { kindById, type KindInfo, servedKinds } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { defineLookup } from "../world/lookups.ts";
import { defineMemory, type World } from "../world/world.ts";

export const DEFINITION = "CustomResourceDefinition";

/** Stable versions come before betas and alphas, and higher numbers first. */
export function byPriority(a = "", b = ""): number {
  const rank = (version: string): number => {
    const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
    return major ? (stage === "alpha" ? 1 : stage ? 2 : 3) * 1e8 + Number(major) * 1e4 + Number(minor) : 0;
  };
  return rank(b) - rank(a);
}

/** Each version that it serves, the preferred one first. */
export function definedKinds(definition: KubeObject): KindInfo[] {
  const { spec, status } = definition as Partial<Definition>;
  const { group = "", scope, names, versions = [] } = spec ?? {};
  if (!group || !names?.kind || status?.conditions?.some(({ reason }) => reason === "NotAccepted")) return [];
  const usual = kindById(`${names.kind}.${group}`);
  if (usual.builtIn) return [];
  return versions.filter(({ served }) => served).sort((a, b) => byPriority(a.name, b.name))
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

export const definitionsOf = defineLookup(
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

export function definitionOf(world: World, kind: KindInfo): Definition | undefined {
  return kind.builtIn ? undefined : definitionsOf(world, kind.id)[0] as Definition | undefined;
}

/** A custom kind's definition overrules what a client has guessed of its names and scope. */
export function asServed(world: World, kind: KindInfo): KindInfo {
  // Both groups serve the same Events.
  if (kind.id === "Event.events.k8s.io") return { ...kind, id: "Event" };
  const definition = definitionOf(world, kind);
  if (!definition) return kind;
  const versions = definedKinds(definition);
  return versions.find(({ version }) => version === kind.version) ?? versions[0];
}

/** What a custom kind's definition says of the version that `kind` is in. */
export function definedVersion(world: World, kind: KindInfo): DefinedVersion | undefined {
  return definitionOf(world, kind)?.spec.versions?.find(({ name }) => name === kind.version);
}

/** The fields that a custom kind's definition lets a field selector name. */
export function selectableFields(world: World, kind: KindInfo): string[] {
  const fields = definedVersion(world, kind)?.selectableFields ?? [];
  return fields.map(({ jsonPath }) => String(jsonPath).slice(1));
}
