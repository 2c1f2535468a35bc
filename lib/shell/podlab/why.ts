/** `podlab why` */
import { whyPod } from "../../advice/why_pod.ts";
import { whyWorkload } from "../../advice/why_workload.ts";
import { ApiError, notFound } from "../../api/errors.ts";
import { findKind } from "../../api/kinds.ts";
import { byKey } from "../../api/metadata.ts";
import { closest } from "../../api/text.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { templateOf } from "../../cluster/workloads.ts";
import type { World } from "../../cluster/world.ts";
import { renderWhyPod, renderWhyWorkload } from "../../view/why.ts";
import { type Call, type Command, UsageError } from "../command.ts";
import { formatJson, JSON_FLAG, wantsJson } from "./options.ts";

export const whyCommand: Command = {
  name: "why",
  summary: "Explain a pod's node, or a workload's missing pods",
  usage: "podlab why TYPE/NAME [-o json]",
  flags: [JSON_FLAG],
  run: runWhy,
};

export function runWhy({ world, io, args, flags, namespace }: Omit<Call, "session" | "rest">): void {
  const json = wantsJson(flags);
  const object = findSubject(world, namespace, args);
  const print = <T>(why: T, render: (why: T) => string): void => io.out(json ? formatJson(why) : render(why));
  if (object.kind === "Pod") return print(whyPod(world, object as Pod), renderWhyPod);
  if (templateOf(object)) return print(whyWorkload(world, object), renderWhyWorkload);
  throw new UsageError(`podlab why explains pods and the workloads that make them, not a ${object.kind}`);
}

/** Takes `TYPE/NAME`, `TYPE NAME`, or a pod's name alone. */
function findSubject(world: World, namespace: string, args: string[]): KubeObject {
  const words = args.flatMap((arg) => arg.split("/"));
  if (words.length < 1 || words.length > 2 || words.includes("")) {
    throw new UsageError("name one object to explain, such as pod/web or deployment/web");
  }
  const [type, name] = words.length === 1 ? ["pod", words[0]] : words;
  const kind = findKind(type, world.store.kinds());
  if (!kind) throw new UsageError(`the server doesn't have a resource type "${type}"`);
  const object = world.store.get(kind.id, kind.namespaced ? namespace : "", name);
  if (object) return object;
  const hint = suggest(world.store.list(kind.id).sort(byKey), namespace, name);
  const { reason, message } = notFound(kind, name);
  throw new ApiError(reason, hint ? `${message}; did you mean ${hint}?` : message);
}

/** Replicas have generated names, so a name that starts the same way is a likely match too. */
function suggest(objects: KubeObject[], namespace: string, name: string): string | undefined {
  const elsewhere = objects.find(({ metadata }) => metadata.name === name);
  if (elsewhere) return `-n ${elsewhere.metadata.namespace}`;
  const names = objects.flatMap(({ metadata }) => metadata.namespace === namespace ? [metadata.name] : []);
  return names.find((each) => each.startsWith(name)) ?? closest(name, names);
}
