/** The identity that a new object gets: its name, UID and time of creation. */
import type { ObjectMeta } from "../api/types.ts";
import { hashText, mix } from "../base/hash.ts";
import { generatedName, uid } from "../base/identifiers.ts";
import { shallowCopy } from "../base/records.ts";
import { timestamp } from "../base/time.ts";
import { restored } from "../world/restored.ts";
import { defineMemory, type World } from "../world/world.ts";

/** The metadata that only the API server may set, and a name for an object that asks for one. */
export function newMetadata(world: World, kind: string, given: ObjectMeta): ObjectMeta {
  const metadata = shallowCopy(given);
  metadata.name ||= given.generateName ? namer(world, kind, given)() : "";
  metadata.uid = newUid(world);
  metadata.creationTimestamp = timestamp(world.now);
  if (metadata.deletionTimestamp !== undefined) {
    delete metadata.deletionTimestamp;
    delete metadata.deletionGracePeriodSeconds;
  }
  return metadata;
}

/** For the copies of an object whose metadata came from `newMetadata` a moment ago. Each is named anew. */
export function metadataOfCopies(world: World, kind: string, first: ObjectMeta): () => ObjectMeta {
  let nextName: (() => string) | undefined;
  // Storing the first gives it a version.
  const model = shallowCopy(first);
  return () => {
    const metadata = shallowCopy(model);
    metadata.name = first.generateName ? (nextName ??= namer(world, kind, first))() : "";
    metadata.uid = newUid(world);
    return metadata;
  };
}

/** A dump of another Podlab cluster holds UIDs from the same series. */
function newUid(world: World): string {
  for (let seed = world.seed;; seed++) {
    const candidate = uid(seed, world.store.head.number);
    if (!restored.get(world, candidate)) return candidate;
  }
}

const PREFIXES_ALWAYS_KEPT = 1000;

const namesGenerated = defineMemory<number>("names generated");

/** A CronJob uses a new prefix for each run, so a cluster that runs for long must let the counts go. */
export function forgetUnusedPrefixes(world: World): void {
  const { store } = world;
  const counts = namesGenerated.all(world);
  if (counts.size <= PREFIXES_ALWAYS_KEPT + store.size) return;
  const objects = store.kinds().flatMap((kind) => store.list(kind));
  const used = new Set(
    objects.map(({ metadata }) => `${metadata.namespace}/${metadata.generateName?.slice(0, 58)}`),
  );
  for (const series of [...counts.keys()]) if (!used.has(series)) namesGenerated.delete(world, series);
}

/** A name depends on the seed, its prefix and how many came before, so unrelated objects never shift it. */
function namer(world: World, kind: string, { namespace, generateName }: ObjectMeta): () => string {
  const prefix = generateName!.slice(0, 58);
  const series = `${namespace}/${prefix}`;
  const hash = hashText(series, world.seed);
  return () => {
    let count = namesGenerated.get(world, series) ?? 0;
    let name: string;
    do name = generatedName(prefix, mix(hash, count++)); while (world.store.get(kind, namespace, name));
    namesGenerated.set(world, series, count);
    return name;
  };
}
