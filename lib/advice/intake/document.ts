/** Puts one document into the cluster, and turns what the API server says of it into findings. */
import { ApiError, type FieldError, LimitError } from "../../api/errors.ts";
import { inNamespace, isManifest, receive } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { isWorkload } from "../../api/workloads.ts";
import { create, update, type WriteOptions } from "../../apiserver/calls.ts";
import { formatPosition, PodlabError } from "../../base/errors.ts";
import { isRecord } from "../../base/records.ts";
import { applyObject } from "../../client/apply.ts";
import { connect } from "../../cluster/connect.ts";
import { correctGuess } from "../../cluster/dump/restore.ts";
import type { Document } from "../../manifest/documents.ts";
import { origins } from "../../world/origins.ts";
import { asDumped, inferred } from "../../world/restored.ts";
import { currentVersion, type World } from "../../world/world.ts";
import { type Cause, causeOf, causesOf, refusedPlight } from "../causes/causes.ts";
import type { FindingRule } from "../finding_rules.ts";
import { fieldIn, type Finding, positionIn, type Subject, writtenPath } from "../findings.ts";
import { standInLabel } from "../stand_ins.ts";
import { faultsBehind, isValidAlone } from "./own_faults.ts";
import { beforePolicies } from "./policies_first.ts";
import type { Intake } from "./state.ts";

export function kindIn({ value }: Document): string {
  return (value as KubeObject).kind;
}

export function takeInDocument(intake: Intake, document: Document, defaultNamespace: string): void {
  const { world, sources, findings } = intake;
  const subject = subjectOf(document, defaultNamespace);
  const { name, namespace = defaultNamespace } = namesIn(document);
  const report = (severity: Finding["severity"], rule: FindingRule, message: string, path?: string): void =>
    void findings.push({
      severity,
      ...subject,
      rule,
      ...fieldIn(document, path),
      message,
      ...positionIn(document),
    });
  const warn = (message: string, field?: FieldError): void => {
    report("warning", "api-warning", message, field?.path);
    if (field) intake.warnedFields.set(findings.at(-1)!, field.path);
  };

  for (const { detail: message, file, line } of document.warnings) {
    findings.push({ severity: "warning", object: "", rule: "doubtful-yaml", message, file, line });
  }
  try {
    if (subject.namespace !== undefined && !world.store.get("Namespace", "", namespace)) {
      beforePolicies(
        world,
        () => create(world, { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } }),
      );
      report("note", "namespace-made", `the input does not create namespace "${namespace}", so Podlab did`);
    }
    const object = name === undefined
      ? create(world, document.value, { namespace, warn })
      : install(world, document, { namespace, warn });
    const earlier = sources.get(object.metadata.uid!)?.document;
    if (earlier && !asDumped(world, object)) {
      report(
        "warning",
        "defined-twice",
        `it is also defined at ${formatPosition(earlier)}; this definition wins`,
      );
    }
    sources.set(object.metadata.uid!, { object, document });
    origins.set(world, object.metadata.uid!, document);
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    const isSound = !(error instanceof LimitError) && isValidAlone(document.value, namespace);
    intake.hasBadInput ||= !isSound;
    const sent = isSound && name ? receive(document.value, { namespace }) : undefined;
    if (sent && (sent.kind === "Pod" || isWorkload(sent) && !currentVersion(world, sent))) {
      intake.refusedPods.push(sent);
    }
    const hidden = faultsBehind(error, document.value as KubeObject, namespace);
    const [first, ...others] = refusalsOf(
      isSound ? "object-refused" : "invalid-object",
      document,
      subject,
      error,
      hidden,
    );
    const causes = isSound && error instanceof ApiError
      ? causesOfRefusal(world, document, namespace, error)
      : [];
    findings.push({ ...first, ...causes.length > 0 && { causes } }, ...others);
  }
}

function causesOfRefusal(world: World, document: Document, namespace: string, error: ApiError): Cause[] {
  const object = receive(document.value, { namespace });
  if (object.kind === "Pod") return causesOf(refusedPlight(world, object, error), document);
  return (error.details.rules ?? []).map((rule) => causeOf(world, rule, object, document));
}

function install(
  world: World,
  document: Document,
  options: WriteOptions & { namespace: string },
): KubeObject {
  const manifest = document.value as KubeObject;
  const live = currentVersion(world, inNamespace(manifest, options.namespace));
  if (live && inferred.get(world, live.metadata.uid!) && isValidAlone(document.value, options.namespace)) {
    correctGuess(world, live, manifest);
  }
  try {
    return applyObject(connect(world), manifest, options).object;
  } catch (error) {
    // A large CRD overflows the annotation of a client-side apply, which Helm and a server-side apply do without.
    const isOverflow = error instanceof ApiError &&
      error.causes.some(({ path, reason }) => path === "metadata.annotations" && reason === "TooLong");
    if (!isOverflow) throw error;
    return (live ? update : create)(world, manifest, options);
  }
}

export function subjectOf(document: Document, defaultNamespace = "default"): Subject {
  const { name, generateName, namespace = defaultNamespace } = namesIn(document);
  return {
    object: (isManifest(document.value) && standInLabel(document.value)) ||
      [kindIn(document), name ?? generateName].filter(Boolean).join("/"),
    namespace: kindOf(document.value as KubeObject).namespaced ? namespace : undefined,
  };
}

export function refusalsOf(
  rule: FindingRule,
  document: Document,
  subject: Subject,
  error: PodlabError,
  more: FieldError[] = [],
): Finding[] {
  const causes = error instanceof ApiError && error.causes.length > 0 ? error.causes : [undefined];
  return [...causes, ...more].map((cause) => ({
    severity: "error",
    ...subject,
    rule,
    ...fieldIn(document, cause?.path),
    message: cause
      ? describeCause(error, { ...cause, path: writtenPath(document, cause.path) })
      : error.message,
    hint: cause?.hint,
    ...positionIn(document, cause?.path),
  }));
}

/** The document has not been checked yet, so its metadata may be anything. */
function namesIn({ value }: Document): { name?: string; generateName?: string; namespace?: string } {
  const { metadata } = value as { metadata?: unknown };
  const text = (key: string): string | undefined =>
    isRecord(metadata) && typeof metadata[key] === "string" && metadata[key] || undefined;
  return { name: text("name"), generateName: text("generateName"), namespace: text("namespace") };
}

function describeCause(error: PodlabError, { path, message, namesPath }: FieldError): string {
  if (error instanceof ApiError && error.reason === "NotFound") return error.message;
  return namesPath || path === "" ? message : `${path}: ${message}`;
}
