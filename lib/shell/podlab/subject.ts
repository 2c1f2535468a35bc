/** The one object that a `podlab` command is about. */
import { standInFor } from "../../advice/stand_ins.ts";
import { discover } from "../../apiserver/discovery.ts";
import { ApiError, notFound } from "../../api/errors.ts";
import { byKey } from "../../api/metadata.ts";
import { findKind } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { closest } from "../../base/text.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import type { World } from "../../world/world.ts";

/** Takes `TYPE/NAME`, `TYPE NAME`, or a pod's name alone. */
export function findSubject(world: World, namespace: string, args: string[], verb: string): KubeObject {
  const words = args.flatMap((arg) => arg.split("/"));
  if (words.length < 1 || words.length > 2 || words.includes("")) {
    throw new UsageError(`name one object to ${verb}, such as pod/web or deployment/web`);
  }
  const [type, name] = words.length === 1 ? ["pod", words[0]] : words;
  const kind = findKind(type, discover(world));
  if (!kind) throw new UsageError(`the server doesn't have a resource type "${type}"`);
  const object = world.store.get(kind.id, kind.namespaced ? namespace : "", name);
  if (object) return kind.builtIn ? object : standInFor(world, object) ?? object;
  const hint = suggest(world.store.list(kind.id).sort(byKey), kind.namespaced ? namespace : undefined, name);
  const { reason, message } = notFound(kind, name);
  throw new ApiError(reason, hint ? `${message}; did you mean ${hint}?` : message);
}

/** Replicas have generated names, so a name that starts the same way is a likely match too. */
function suggest(objects: KubeObject[], namespace: string | undefined, name: string): string | undefined {
  const elsewhere = objects.find(({ metadata }) => metadata.name === name);
  if (elsewhere) return `-n ${elsewhere.metadata.namespace}`;
  const names = objects.flatMap(({ metadata }) => metadata.namespace === namespace ? [metadata.name] : []);
  return names.find((each) => each.startsWith(name)) ?? closest(name, names);
}
