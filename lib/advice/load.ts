/** Puts a user's manifests into a fresh cluster, in an order that works, and keeps every error. */
import { decodeObject } from "../api/decode.ts";
import { setDefaults } from "../api/defaults.ts";
import { ApiError, type FieldError, formatPosition, PodlabError } from "../api/errors.ts";
import { kindOf } from "../api/kinds.ts";
import { isRecord } from "../api/records.ts";
import type { KubeObject } from "../api/types.ts";
import { validateObject } from "../api/validate.ts";
import { create } from "../cluster/api_server.ts";
import { applyObject } from "../cluster/apply.ts";
import { createWorld, type WorldOptions } from "../cluster/bootstrap.ts";
import { settle } from "../cluster/loop.ts";
import { WORKLOAD_KINDS } from "../cluster/workloads.ts";
import type { World } from "../cluster/world.ts";
import type { Document, Manifests } from "../manifest/documents.ts";
import { type Finding, positionIn, type Subject } from "./findings.ts";

/** `nodes` is by default the lab, or none when the input has Nodes of its own. */
export interface LoadOptions extends WorldOptions {
  /** For objects that name none. */
  namespace?: string;
}

export interface Loaded {
  world: World;
  /** Each stored object as it was first stored, and where it came from, by UID and in the order applied. */
  sources: Map<string, { object: KubeObject; document: Document }>;
  findings: Finding[];
  /** Whether some of the input is wrong whatever the cluster, as opposed to refused by this one. */
  hasBadInput: boolean;
}

/** Kinds that others depend on. The kinds not named here follow them, and workloads come last. */
const PREREQUISITES = [
  ["Namespace", "CustomResourceDefinition"],
  ["Node", "PriorityClass", "RuntimeClass", "StorageClass", "LimitRange", "ResourceQuota"],
  ["PersistentVolume"],
];

const WORKLOADS = new Set([...WORKLOAD_KINDS, "CronJob", "Pod"]);

export function loadManifests({ documents, errors }: Manifests, options: LoadOptions = {}): Loaded {
  const hasNodes = documents.some((document) => kindIn(document) === "Node");
  const { seed, nodes = hasNodes ? "none" : "lab", namespace = "default" } = options;
  const loaded: Loaded = {
    // With no load, an HPA would shrink a workload that does not fit until it does.
    world: createWorld({ seed, nodes, zones: options.zones, autoscaling: false }),
    sources: new Map(),
    findings: errors.map(({ detail, file, line }) => ({
      severity: "error",
      object: "",
      message: detail,
      file,
      line,
    })),
    hasBadInput: errors.length > 0,
  };
  const ordered = documents.toSorted((a, b) => rankOf(kindIn(a)) - rankOf(kindIn(b)));
  for (const [index, document] of ordered.entries()) {
    loadDocument(loaded, document, namespace);
    // A workload's pods are placed before the next one's, as if each were applied by hand. Objects
    // of any other one kind, bare pods included, arrive together.
    const kind = kindIn(document);
    const isBatched = (kind === "Pod" || !WORKLOADS.has(kind)) && index + 1 < ordered.length &&
      kindIn(ordered[index + 1]) === kind;
    if (!isBatched) settle(loaded.world);
  }
  return loaded;
}

export function wantsPods(object: KubeObject): boolean {
  return WORKLOADS.has(kindOf(object).id);
}

function kindIn({ value }: Document): string {
  return (value as KubeObject).kind;
}

function rankOf(kind: string): number {
  if (WORKLOADS.has(kind)) return PREREQUISITES.length + 1;
  const rank = PREREQUISITES.findIndex((kinds) => kinds.includes(kind));
  return rank < 0 ? PREREQUISITES.length : rank;
}

function loadDocument(loaded: Loaded, document: Document, defaultNamespace: string): void {
  const { world, sources, findings } = loaded;
  const { name, generateName, namespace = defaultNamespace } = namesIn(document);
  const isNamespaced = kindOf(document.value as KubeObject).namespaced;
  const subject: Subject = {
    object: [kindIn(document), name ?? generateName].filter(Boolean).join("/"),
    namespace: isNamespaced ? namespace : undefined,
  };
  const report = (severity: Finding["severity"], message: string, field?: FieldError): void =>
    void findings.push({
      severity,
      ...subject,
      message,
      hint: field?.hint,
      ...positionIn(document, field?.path),
    });
  const warn = (message: string, field?: FieldError): void => report("warning", message, field);

  for (const message of document.warnings) findings.push({ severity: "warning", object: "", message });
  try {
    if (isNamespaced && !world.store.get("Namespace", "", namespace)) {
      create(world, { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
      report("note", `the input does not create namespace "${namespace}", so Podlab did`);
    }
    const object = name === undefined
      ? create(world, document.value, { namespace, warn })
      : applyObject(world, document.value, { namespace, warn }).object;
    const earlier = sources.get(object.metadata.uid!)?.document;
    if (earlier) warn(`it is also defined at ${formatPosition(earlier)}; this definition wins`);
    sources.set(object.metadata.uid!, { object, document });
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    loaded.hasBadInput ||= !isValidAlone(document, namespace);
    const causes = error instanceof ApiError ? error.causes : [];
    if (causes.length === 0) report("error", error.message);
    for (const cause of causes) report("error", describeCause(error, cause), cause);
  }
}

/** The document has not been checked yet, so its metadata may be anything. */
function namesIn({ value }: Document): { name?: string; generateName?: string; namespace?: string } {
  const { metadata } = value as { metadata?: unknown };
  const text = (key: string): string | undefined =>
    isRecord(metadata) && typeof metadata[key] === "string" && metadata[key] || undefined;
  return { name: text("name"), generateName: text("generateName"), namespace: text("namespace") };
}

function describeCause(error: PodlabError, { path, message }: FieldError): string {
  if (error instanceof ApiError && error.reason === "NotFound") return error.message;
  return message.includes(path) ? message : `${path}: ${message}`;
}

/** The error's reason does not tell: a LimitRange's defaults can make a sound pod Invalid. */
function isValidAlone({ value }: Document, namespace: string): boolean {
  try {
    const { object } = decodeObject(value);
    object.metadata.name ||= object.metadata.generateName ? `${object.metadata.generateName}x` : "";
    object.metadata.namespace = kindOf(object).namespaced ? namespace : undefined;
    setDefaults(object);
    return validateObject(object).length === 0;
  } catch (error) {
    if (error instanceof PodlabError) return false;
    throw error;
  }
}
