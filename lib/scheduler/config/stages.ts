/** What a profile's `plugins` come to: which run at each extension point, in what order, with what weight. */
import { isPlugin, PLUGIN_NAMES, type PluginName, type Point, POINTS, REGISTRY } from "./registry.ts";

export interface PluginEntry {
  name?: string;
  weight?: number;
}

export interface PluginSet {
  enabled?: PluginEntry[];
  disabled?: PluginEntry[];
}

export type PluginSets = Partial<Record<Point | "multiPoint", PluginSet>>;

export type Stages = Record<Point, readonly PluginName[]>;

export const namesOf = (entries: PluginEntry[] = []): string[] => entries.map(({ name = "" }) => name);

/** The defaults that stay, then the additions. A default that is named again keeps its place, but not its weight. */
export function multiPointOf({ multiPoint: { enabled = [], disabled } = {} }: PluginSets): PluginEntry[] {
  const off = namesOf(disabled);
  const kept = PLUGIN_NAMES.filter((name) => !off.includes("*") && !off.includes(name)).map((name) =>
    enabled.findLast((entry) => entry.name === name) ?? { name, weight: REGISTRY[name].weight }
  );
  return [...kept, ...enabled.filter((entry) => !kept.includes(entry))];
}

/** Those of `multiPoint` that can run at the point, and are not disabled there. */
export function inheritedAt(point: Point, sets: PluginSets): PluginName[] {
  const off = namesOf(sets[point]?.disabled);
  return namesOf(multiPointOf(sets)).filter(isPlugin).filter((name) =>
    REGISTRY[name].points.includes(point) && !off.includes("*") && !off.includes(name)
  );
}

/** To name a plugin that would run there anyway moves it to the front. Any other goes to the back. */
export function stagesOf(sets: PluginSets): Stages {
  return Object.fromEntries(POINTS.map((point) => {
    const inherited = inheritedAt(point, sets);
    const named = namesOf(sets[point]?.enabled).filter(isPlugin);
    return [point, [
      ...new Set([...named.filter((name) => inherited.includes(name)), ...inherited, ...named]),
    ]];
  })) as Record<Point, PluginName[]>;
}

/** `score` outweighs `multiPoint`. An entry with no weight gives 1, whatever the plugin had by default. */
export function weightsOf(sets: PluginSets): Partial<Record<PluginName, number>> {
  const entries = [...sets.score?.enabled ?? [], ...multiPointOf(sets)].reverse();
  return Object.fromEntries(entries.map(({ name, weight }) => [name, weight || 1]));
}
