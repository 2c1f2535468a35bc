/** The files of a pod. Podlab has no image, so it knows a file only where nothing but known commands could make it. */
import { allContainers } from "../../api/pods.ts";
import { parseQuantity, toUnits } from "../../api/quantity.ts";
import type { Container, Volume } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { own } from "../../base/records.ts";
import { cgroupLimit } from "../cgroup.ts";
import { podMemoryLimit } from "../load.ts";
import { type Box, type File, resolvePath, textFile } from "../processes/box.ts";
import { commandOf } from "../processes/tasks.ts";
import { hugePagesOf } from "./huge_pages.ts";
import { hasBegun } from "./phase.ts";
import { entriesOf, lackedKey, volumeReferences } from "./references.ts";
import { type PodSync, type Runtime, statusOf } from "./sync.ts";

/** Left to their own command, these images make no file that a probe would look for. */
const QUIET_IMAGE = /(^|\/)(alpine|busybox|nginx|pause)([:@]|$)/;

/** All but nginx's own, that is. */
const NGINX_FILE = /nginx|\.(pid|sock)$/;

export const layerOf = (container: string): string => `container/${container}/`;
export const placeOf = (volume: string): string => `volume/${volume}/`;

export function isQuiet(container: Container): boolean {
  return commandOf(container).length === 0 && QUIET_IMAGE.test(container.image ?? "");
}

/** The innermost volume that holds the path, and the file's key in `Runtime.files`. */
function locate({ pod }: PodSync, container: Container, path: string): { key: string; volume?: Volume } {
  const [mount] = (container.volumeMounts ?? [])
    .map((mount) => ({ ...mount, root: resolvePath("/", mount.mountPath) }))
    .filter(({ root }) => path === root || path.startsWith(`${root}/`))
    .sort((a, b) => b.root.length - a.root.length);
  if (!mount) return { key: layerOf(container.name) + path.slice(1) };
  const inside = resolvePath("/", `${mount.subPath ?? ""}/${path.slice(mount.root.length)}`).slice(1);
  return {
    key: placeOf(mount.name) + inside,
    volume: pod.spec.volumes?.find(({ name }) => name === mount.name),
  };
}

/** Null when there is no such file, and undefined when Podlab cannot tell. */
export function readFile(
  sync: PodSync,
  container: Container,
  path: string,
  isByHand = false,
): File | null | undefined {
  const { pod, runtime, around } = sync;
  if (/^\/(proc|sys)\//.test(path)) {
    const text = around.kernelFile(sync, container, path);
    return typeof text === "string" ? textFile(text) : text;
  }
  const { key, volume } = locate(sync, container, path);
  const writers = volume ? allContainers(pod.spec) : [container];
  if (runtime.files.has(key)) {
    const file = runtime.files.get(key);
    const since = isByHand ? undefined : runtime.scripted?.get(key);
    // An unknown program that has run since may have made it again, or changed it.
    const isStale = since !== undefined && writers.some((each) =>
      isOpaque(sync, each, path) &&
      (statusOf(sync, each).state?.running || runtime.opaque.includes(each.name, since))
    );
    return file?.isFolder || isStale ? undefined : file;
  }
  if (isFolder(sync, container, path)) return;
  if (volume?.emptyDir) return writers.some((each) => isOpaque(sync, each, path)) ? undefined : null;
  if (volume) return projectedFile(sync, volume, key.slice(placeOf(volume.name).length));
  const isOwn = path.startsWith("/tmp/") || commandOf(container).some((word) => makes(word, path));
  return isOwn && !isOpaque(sync, container, path) ? null : undefined;
}

/** It holds a known file, or the kubelet has made it for a mount. */
function isFolder(sync: PodSync, container: Container, path: string): boolean {
  const { key, volume } = locate(sync, container, path);
  const subPaths = volume?.emptyDir
    ? allContainers(sync.pod.spec).flatMap(({ volumeMounts = [] }) => volumeMounts)
    : [];
  return key.endsWith("/") || [...sync.runtime.files.keys()].some((other) => other.startsWith(`${key}/`)) ||
    subPaths.some(({ name, subPath }) => subPath && `${placeOf(name)}${subPath}/`.startsWith(`${key}/`)) ||
    (container.volumeMounts ?? []).some(({ mountPath }) =>
      resolvePath("/", mountPath).startsWith(`${path}/`)
    );
}

function makes(script: string, path: string): boolean {
  return script.split(path).slice(0, -1).some((before) => /(touch |> ?|of=)$/.test(before.slice(-6)));
}

function isOpaque({ runtime, pod }: PodSync, container: Container, path: string): boolean {
  const { name } = container;
  return (runtime.lives.has(name) ? runtime.opaque.includes(name) : hasBegun(pod, container)) &&
    (!isQuiet(container) || NGINX_FILE.test(path));
}

function projectedFile({ pod, around }: PodSync, volume: Volume, path: string): File | null | undefined {
  const source = volume.configMap ?? volume.secret;
  // The kubelet keeps files of its own there, whose names begin with two dots.
  if (!source || path.startsWith("..") || source.items?.some((item) => item.path.startsWith(`${path}/`))) {
    return;
  }
  const key = source.items ? source.items.find((item) => item.path === path)?.key : path;
  if (key === undefined) return null;
  const entries = entriesOf(around.objects, pod.metadata.namespace, volumeReferences(volume)[0], true);
  if (!entries) return around.assumesAbsent ? undefined : null;
  if (!Object.hasOwn(entries, key)) {
    const reference = { ...volumeReferences(volume)[0], keys: [key] };
    // Kubernetes fills in a ServiceAccount's token.
    return lackedKey(around.objects, pod.metadata.namespace, reference, true) ? null : undefined;
  }
  const text = own(entries, key);
  return text === undefined ? undefined : textFile(text);
}

export const isInMemory = (volume: Volume | undefined): boolean => volume?.emptyDir?.medium === "Memory";

/** An emptyDir in memory is a file system of its own size. Huge pages end at the pod's limit. Elsewhere only the node's disk stops a write. */
export function roomFor(sync: PodSync, container: Container, path: string): ReturnType<Box["room"]> {
  const { key, volume } = locate(sync, container, path);
  const { memory, ephemeralStorage } = sync.around.machine();
  const huge = volume && hugePagesOf(sync.pod.spec, volume);
  if (huge) {
    const alike = sync.pod.spec.volumes!.filter((each) =>
      hugePagesOf(sync.pod.spec, each)?.page === huge.page
    );
    const taken = sum(alike, ({ name }) => bytesIn(sync.runtime, placeOf(name)));
    const bytes = huge.limit - taken + (sync.runtime.files.get(key)?.bytes ?? 0);
    return { bytes, fatal: Infinity, page: huge.page };
  }
  if (!volume || !isInMemory(volume)) return { bytes: ephemeralStorage || Infinity, fatal: Infinity };
  const size = toUnits(parseQuantity(volume.emptyDir!.sizeLimit ?? 0)) || memory || Infinity;
  const others = bytesIn(sync.runtime, placeOf(volume.name)) - (sync.runtime.files.get(key)?.bytes ?? 0);
  return { bytes: Math.max(0, size - others), fatal: cgroupLimit(sync.pod.spec, container, "memory") };
}

export function writeFile(
  sync: PodSync,
  container: Container,
  path: string,
  file: File | null,
  isByHand = false,
): void {
  const { files, fileChanges } = sync.runtime;
  const { key, volume } = locate(sync, container, path);
  // The writer is killed at the first byte past its pod's limit.
  const charged = file && isInMemory(volume) &&
    { ...file, bytes: Math.min(file.bytes, podMemoryLimit(sync.pod) + 1), chargedTo: container.name };
  const next = new Map(files).set(key, charged || file);
  // Removing a folder takes what is in it.
  if (!file) { for (const other of files.keys()) if (other.startsWith(`${key}/`)) next.set(other, null); }
  const isChange = Boolean(files.get(key)) !== Boolean(file);
  const scripted = new Map(sync.runtime.scripted).set(key, sync.runtime.opaque.length);
  if (isByHand) scripted.delete(key);
  sync.runtime = { ...sync.runtime, files: next, scripted, fileChanges: fileChanges + Number(isChange) };
}

/** A new container starts from its image. Only volumes outlast a restart, and the pod then pays for those in memory. */
export function withoutLayer(runtime: Runtime, container: string): Runtime {
  if (runtime.files.size === 0) return runtime;
  return {
    ...runtime,
    files: new Map(
      [...runtime.files].filter(([key]) => !key.startsWith(layerOf(container))).map((
        [key, file],
      ) => [key, file?.chargedTo === container ? { ...file, chargedTo: undefined } : file]),
    ),
  };
}

/** `place` is from `layerOf` or `placeOf`. */
export function bytesIn({ files }: Runtime, place: string): number {
  return sum(files, ([key, file]) => key.startsWith(place) ? file?.bytes ?? 0 : 0);
}
