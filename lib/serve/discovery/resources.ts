/** What can be done with each kind, and the groups and versions that hold the kinds. */
import { type KindInfo, kindOf } from "../../api/schema/kinds.ts";
import { definedVersion, discover } from "../../apiserver/discovery.ts";
import { groupBy, own } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";
import type { World } from "../../world/world.ts";

export interface Subresource {
  name: string;
  verbs: string[];
  /** The kind of its body. It has a group and a version only if they are not those of its owner. */
  body: { group?: string; version?: string; kind: string };
}

export interface Resource extends KindInfo {
  verbs: string[];
  subresources: Subresource[];
}

export interface GroupVersion {
  apiVersion: string;
  version: string;
  resources: Resource[];
}

export interface Group {
  name: string;
  /** The preferred one comes first. */
  versions: GroupVersion[];
}

export const METRICS_GROUP = "metrics.k8s.io";
const METRICS: KindInfo[] = ["Node", "Pod"].map((kind) => ({
  ...kindOf({ apiVersion: `${METRICS_GROUP}/v1beta1`, kind: `${kind}Metrics` }),
  plural: `${kind.toLowerCase()}s`,
  singular: "",
  namespaced: kind === "Pod",
}));

const BUILT_IN_VERBS = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
const CUSTOM_VERBS = ["delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"];
const EDIT = ["get", "patch", "update"];

function verbsOf({ id, group, builtIn }: KindInfo): string[] {
  if (id === "ComponentStatus" || group === METRICS_GROUP) return ["get", "list"];
  if (!builtIn) return CUSTOM_VERBS;
  if (id === "Binding" || id.endsWith("Review")) return ["create"];
  return id === "Namespace" ? BUILT_IN_VERBS.filter((verb) => verb !== "deletecollection") : BUILT_IN_VERBS;
}

function part(name: string, verbs: string[], kind: string, group?: string): Subresource {
  return { name, verbs, body: { group, version: group && "v1", kind } };
}

const SCALE = part("scale", EDIT, "Scale", "autoscaling");
const stream = (name: string, kind: string): Subresource => part(name, ["create", "get"], kind);
const proxy = (owner: string): Subresource =>
  part("proxy", ["create", "delete", ...EDIT], `${owner}ProxyOptions`);

/** Besides `status`. Those that Podlab cannot simulate are listed too, so that a client gets to hear why. */
const SUBRESOURCES: Record<string, Subresource[]> = {
  CertificateSigningRequest: [part("approval", EDIT, "CertificateSigningRequest")],
  Deployment: [SCALE],
  Namespace: [part("finalize", ["update"], "Namespace")],
  Node: [proxy("Node")],
  Pod: [
    stream("attach", "PodAttachOptions"),
    part("binding", ["create"], "Binding"),
    part("ephemeralcontainers", EDIT, "Pod"),
    part("eviction", ["create"], "Eviction", "policy"),
    stream("exec", "PodExecOptions"),
    part("log", ["get"], "Pod"),
    stream("portforward", "PodPortForwardOptions"),
    proxy("Pod"),
    part("resize", EDIT, "Pod"),
  ],
  ReplicaSet: [SCALE],
  ReplicationController: [SCALE],
  Service: [proxy("Service")],
  ServiceAccount: [part("token", ["create"], "TokenRequest", "authentication.k8s.io")],
  StatefulSet: [SCALE],
};

function subresourcesOf(world: World, kind: KindInfo): Subresource[] {
  const status = kind.hasStatus ? [part("status", EDIT, kind.kind)] : [];
  if (!kind.builtIn) return definedVersion(world, kind)?.subresources?.scale ? [...status, SCALE] : status;
  return [...own(SUBRESOURCES, kind.id) ?? [], ...status].sort((a, b) => compareText(a.name, b.name));
}

/** Stable before beta before alpha, the higher numbers first, and then all other names. */
function compareVersions({ version: a }: GroupVersion, { version: b }: GroupVersion): number {
  const [left, right] = [a, b].map((version) => {
    const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
    return major ? [["alpha", "beta", undefined].indexOf(stage), Number(major), Number(minor)] : [-1, 0, 0];
  });
  return left.map((rank, i) => right[i] - rank).find(Boolean) ?? compareText(a, b);
}

/** The core group, whose name is empty, comes first, and custom groups last. */
export function servedGroups(world: World): Group[] {
  const kinds = discover(world).filter(({ group }) => group !== METRICS_GROUP);
  const custom = kinds.filter(({ builtIn }) => !builtIn).sort((a, b) => compareText(a.group, b.group));
  const metrics = world.config.metricsServer ? METRICS : [];
  const resources = [...kinds.filter(({ builtIn }) => builtIn), ...custom, ...metrics]
    .map((kind): Resource => ({ ...kind, verbs: verbsOf(kind), subresources: subresourcesOf(world, kind) }));
  return [...groupBy(resources, ({ group }) => group)].map(([name, members]) => ({
    name,
    versions: [...groupBy(members, ({ version }) => version)]
      .map(([version, resources]) => ({ apiVersion: resources[0].apiVersion, version, resources }))
      .sort(compareVersions),
  }));
}

/** The resource that a URL names, if it is served. */
export function resourceAt(
  world: World,
  at: Pick<KindInfo, "group" | "version" | "plural">,
): Resource | undefined {
  const kinds = at.group !== METRICS_GROUP ? discover(world) : world.config.metricsServer ? METRICS : [];
  const kind = kinds.find(({ group, version, plural }) =>
    plural === at.plural && group === at.group && version === at.version
  );
  return kind && { ...kind, verbs: verbsOf(kind), subresources: subresourcesOf(world, kind) };
}

/** `api/v1` or `apis/apps/v1`. */
export function pathOf({ apiVersion }: { apiVersion: string }): string {
  return `${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;
}
