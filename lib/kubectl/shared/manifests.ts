/** Works through the manifests that -f names, one at a time, as apply, create, replace and delete do. */
import { decodeObject } from "../../api/decode/decode.ts";
import { ApiError } from "../../api/errors.ts";
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { matchesSelector } from "../../api/matching/selectors.ts";
import { inNamespace, isManifest } from "../../api/receive.ts";
import type { KubeObject } from "../../api/types.ts";
import { InputError, type PodlabError } from "../../base/errors.ts";
import { type Fields, isRecord } from "../../base/records.ts";
import { resourceOf } from "../../client/calls.ts";
import type { Document } from "../../manifest/documents.ts";
import { type Call, UsageError } from "../framework/command.ts";
import { ClientError, type Failure, printNote } from "../framework/errors.ts";
import { readPaths } from "../framework/files.ts";
import { filePaths, namespaceMismatch } from "./targets.ts";
import { attemptEach, checkWriteFlags } from "./writing.ts";

export interface Manifest {
  /** Not yet decoded: only its kind, name and namespace can be relied on. */
  object: KubeObject;
  document: Document;
  /** The file as kubectl names it, in quotes. */
  source: string;
}

interface ManifestAction {
  /** As in "no objects passed to apply". */
  verb: string;
  act(manifest: Manifest): void;
  /** Puts an error of the API server's in kubectl's words. */
  explain(error: ApiError, manifest: Manifest): Failure;
}

/** The usual `explain`: `error when creating "STDIN": `. */
export function errorWhen(doing: string): ManifestAction["explain"] {
  return (error, { source }) => ({ error, context: `error when ${doing} ${source}: ` });
}

/** Gives the failures in kubectl's order: those of sending, then those of reading. */
export function forEachManifest(call: Call, { verb, act, explain }: ManifestAction): Failure[] {
  const { flags, io, session } = call;
  const paths = filePaths(flags);
  if (paths.length === 0) throw new UsageError("must specify one of -f and -k");
  checkWriteFlags(call);
  const selector = parseSelector(flags.string("selector") ?? "");
  const failures: Failure[] = [];
  let count = 0;
  const inputs = paths.map((path) => ({
    path,
    ...readPaths(session.files, [path], io, flags.boolean("recursive")),
  }));
  // A path that cannot be read at all stops the command before it does anything.
  const unreadable = inputs.flatMap(({ errors }) => errors).filter(({ line }) => line === undefined);
  if (unreadable.length > 0) return unreadable.map((error) => ({ error }));
  for (const { path, documents, errors } of inputs) {
    const sourceOf = (document: Document): string => JSON.stringify(path === "-" ? "STDIN" : document.file);
    const visit = (document: Document): void => {
      const object = identify(call, document);
      if (!matchesSelector(selector, object.metadata.labels ?? {})) return;
      count++;
      for (const { message } of document.warnings) printNote(io, message);
      act({ object, document, source: sourceOf(document) });
    };
    const describe = (error: PodlabError, document: Document): Failure => {
      if (!(error instanceof ApiError)) return { error, document };
      const manifest = { object: withMetadata(document), document, source: sourceOf(document) };
      const failure = error.details.unknownKind ? unknownKind(error, manifest) : explain(error, manifest);
      return path === "-" && isToldInFull(error, document) ? failure : { ...failure, document };
    };
    for (const failure of attemptEach(call, documents, visit, describe)) failures.push(failure);
    for (const error of errors) failures.push({ error });
  }
  if (count + failures.length === 0 && verb !== "delete") {
    throw new UsageError(`no objects passed to ${verb}`);
  }
  return failures.sort((a, b) => Number(isReadingError(a)) - Number(isReadingError(b)));
}

/** In a one-line manifest that has no file, a position adds nothing to the field that the server names. */
function isToldInFull({ reason, causes }: ApiError, document: Document): boolean {
  return reason === "Invalid" &&
    causes.every(({ path, hint }) => !hint && document.lineOf(path) === document.line);
}

/** Whether kubectl would have met the error while reading the files, before it sent anything. */
export function isReadingError({ error }: Failure): boolean {
  return error instanceof ClientError || error instanceof InputError;
}

function withMetadata({ value }: Document): KubeObject {
  const { metadata } = value as Fields;
  return (isRecord(metadata) ? value : { ...value as Fields, metadata: metadata ?? {} }) as KubeObject;
}

function identify({ client, flags, namespace }: Call, document: Document): KubeObject {
  const value = withMetadata(document);
  const resource = resourceOf(client, value);
  // Decoding says what is wrong with metadata that is of no use here.
  const object = inNamespace(isManifest(value) ? value : decodeObject(value).object, namespace, resource);
  const own = object.metadata.namespace;
  if (flags.has("namespace") && resource.namespaced && own !== namespace) {
    throw new ClientError(namespaceMismatch(own, namespace));
  }
  return object;
}

function unknownKind(error: ApiError, { object, source }: Manifest): Failure {
  const { apiVersion, kind, metadata: { name = "", namespace = "" } } = object;
  const message =
    `resource mapping not found for name: "${name}" namespace: "${namespace}" from ${source}: ` +
    `no matches for kind "${kind}" in version "${apiVersion}"\nensure CRDs are installed first`;
  return { error: new ClientError(message, error.causes) };
}
