/** A watch: where it begins, and the event that each write is to it. */
import type { Change, KubeObject } from "../../api/types.ts";
import { inServedVersion } from "../../apiserver/custom_resources.ts";
import { definedKinds, DEFINITION } from "../../apiserver/discovery.ts";
import { filterOf } from "../../apiserver/reading.ts";
import { request } from "../../apiserver/request.ts";
import { equal } from "../../base/records.ts";
import type { Call } from "../http/exchange.ts";
import { StatusError } from "../http/status.ts";
import type { Output } from "../output/output.ts";
import { journalOf, latestVersion } from "./journal.ts";
import { errorLine, eventLine } from "./lines.ts";
import type { Write } from "./log.ts";
import { expired, listQueryOf, parseVersion, tooLarge } from "./options.ts";
import { streamOf } from "./stream.ts";

const INITIAL_EVENTS_END = { "k8s.io/initial-events-end": "true" };

export function serveWatch(call: Call, output: Output): Response {
  const { world, resource } = call;
  const { selection, resourceVersion, bookmarks, timeoutSeconds, sendInitialEvents } = listQueryOf(call);
  const matches = filterOf(world, selection);
  const asked = parseVersion(resourceVersion, (why) => new StatusError(500, undefined, why));
  const log = journalOf(world).logOf(resource.id);
  const latest = latestVersion(world, resource.id);
  const sendsState = sendInitialEvents ?? asked === 0;
  const version = sendsState || asked === 0 ? latest : asked;
  const answer = (body: BodyInit): Response =>
    new Response(body, { headers: { "Content-Type": output.contentType } });
  if (sendsState && asked > latest) return answer(errorLine(tooLarge(asked, latest, 1)));
  if (version < log.floor) {
    return answer(errorLine(expired(`too old resource version: ${version} (${log.floor})`)));
  }

  let isFirst = true;
  const bookmark = (at: number, annotations?: Record<string, string>): Uint8Array =>
    eventLine("BOOKMARK", output.bookmark({ resourceVersion: String(at), annotations }));

  /** In the order of their versions, so that a client that is cut off can go on from the last that it saw. */
  function* opening(objects: KubeObject[]): Generator<Uint8Array> {
    for (const object of objects.sort((a, b) => versionOf(a) - versionOf(b))) {
      yield eventLine("ADDED", output.show(object, isFirst));
      isFirst = false;
    }
    if (bookmarks) yield bookmark(version, INITIAL_EVENTS_END);
  }

  function lineOf(write: Write): Uint8Array | undefined {
    const { before, after } = write;
    const [wasIn, isIn] = [before !== undefined && matches(before), after !== undefined && matches(after)];
    if (!wasIn && !isIn) return undefined;
    const type = !isIn ? "DELETED" : wasIn ? "MODIFIED" : "ADDED";
    const serialise = (): Uint8Array => {
      const object = isIn ? after! : atVersion(before!, write.version);
      return eventLine(type, output.show(inServedVersion(world, resource, object), isFirst));
    };
    const line = isFirst ? serialise() : log.line(write, keys[type], serialise);
    isFirst = false;
    return line;
  }
  const key = `${resource.apiVersion} ${output.key}`;
  const keys = { ADDED: `A ${key}`, MODIFIED: `M ${key}`, DELETED: `D ${key}` };

  return answer(streamOf({
    log,
    version,
    opening: sendsState ? opening(request(world, selection)) : undefined,
    lineOf,
    bookmark: bookmarks ? bookmark : undefined,
    latestVersion: () => latestVersion(world, resource.id),
    timeoutSeconds,
    signal: call.request.signal,
    endsWhen: resource.builtIn ? undefined : (finish) => whenRedefined(call, finish),
  }));
}

function versionOf({ metadata }: KubeObject): number {
  return Number(metadata.resourceVersion);
}

/** An object that is deleted, or that leaves a selector, is shown as it was, with the version of that write. */
function atVersion(object: KubeObject, version: number): KubeObject {
  return { ...object, metadata: { ...object.metadata, resourceVersion: String(version) } };
}

/** Calls `finish` when the kind's definition is deleted or its spec changes, once its objects have followed. */
function whenRedefined({ world, resource }: Call, finish: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const listener = ({ kind, before, after }: Change): void => {
    if (kind !== DEFINITION || !before || equal(before.spec, after?.spec)) return;
    if (definedKinds(before).some(({ id }) => id === resource.id)) timer ??= setTimeout(finish);
  };
  world.watchers.add(listener);
  return () => {
    world.watchers.delete(listener);
    clearTimeout(timer);
  };
}
